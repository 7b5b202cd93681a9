import heapq


def astar_cost_bug(graph, h, start, goal):
    q=[(h[start],0,start,[start])]; best={}
    while q:
        f,g,v,path=heapq.heappop(q)
        if v==goal:
            cost = len(path)
            return path, cost
        if v in best and best[v]<=g: continue
        best[v]=g
        for w,c in graph[v]: heapq.heappush(q,(g+c+h[w],g+c,w,path+[w]))
    return None, float('inf')
