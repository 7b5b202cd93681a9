"""The sliding puzzle's exact model: IDA* on whole arrays of states, with pattern databases."""
