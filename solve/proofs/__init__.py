"""One method held against another: the cross-check, audits and certificates."""
