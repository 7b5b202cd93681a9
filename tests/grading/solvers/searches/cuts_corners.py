import heapq
import math


def astar(grid, start, goal):
    R,C=len(grid),len(grid[0]); q=[(0,start,[start])]; seen=set()
    while q:
        g,v,p=heapq.heappop(q)
        if v==goal: return p
        if v in seen: continue
        seen.add(v)
        for dr in(-1,0,1):
            for dc in(-1,0,1):
                r,c=v[0]+dr,v[1]+dc
                if (dr or dc) and 0<=r<R and 0<=c<C and grid[r][c]==0:
                    heapq.heappush(q,(g+math.hypot(dr,dc),(r,c),p+[(r,c)]))
