import heapq


def dijkstra_dict_bug(graph, start, goal):
    # graph is {v: {w: cost}}; bug: adds 1 and not graph[v][w]
    q=[(0,start,[start])]; seen=set()
    while q:
        cost,v,path=heapq.heappop(q)
        if v==goal: return path
        if v in seen: continue
        seen.add(v)
        for w in graph[v]: heapq.heappush(q,(cost+1,w,path+[w]))
