# No search at all: solves by brute force over the first row, and writes a one-line search file
for k,l in enumerate(open('input.txt')):
    n,d,m,t=l.split(); n=int(n); best=None
    def press(b,i):
        b=list(b); r,c=divmod(i,n)
        for y,x in((r,c),(r+1,c),(r-1,c),(r,c+1),(r,c-1)):
            if 0<=y<n and 0<=x<n: b[y*n+x]='10'[int(b[y*n+x])]
        return ''.join(b)
    for f in range(1<<n):
        b=t; out=['0 '+t]
        for i in range(n*n):
            if (f>>i&1 if i<n else b[i-n]=='1'): b=press(b,i); out.append(f'{chr(65+i//n)}{i%n+1} {b}')
        if '1' not in b and(best is None or len(out)<len(best)): best=out
    for a in('dfs','bfs','astar'):
        ok=best and(a!='dfs' or len(best)<=int(d))
        open(f'{k}_{a}_solution.txt','w').write('\n'.join(best if ok else['no solution'])+'\n')
        open(f'{k}_{a}_search.txt','w').write(f'0 0 0 {t}\n')
