import heapq

open("output.txt", "w").close()   # clear the last run
def a_star(graph, h, start, goal):
    q=[(h[start],0,start,[start])]; best={}
    while q:
        _,g,v,p=heapq.heappop(q)
        if v==goal:
            with open("results.txt","w") as f: f.write(str(p))
            return p
        if v in best and best[v]<=g: continue
        best[v]=g
        for w,c in graph[v]: heapq.heappush(q,(g+c+h[w],g+c,w,p+[w]))
