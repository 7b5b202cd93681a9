// Breadth-first search on the grid in input.txt. With an argument, it forgets to give up.
#include <fstream>
#include <iostream>
#include <map>
#include <queue>
#include <vector>

int main(int arguments, char**) {
    using Cell = std::pair<int, int>;
    std::ifstream input("input.txt");
    int rows, columns;
    Cell start, goal;
    input >> rows >> columns >> start.first >> start.second >> goal.first >> goal.second;
    std::vector<std::vector<int>> grid(rows, std::vector<int>(columns));
    for (auto& row : grid)
        for (int& cell : row) input >> cell;

    std::map<Cell, Cell> parent{{start, start}};
    std::queue<Cell> open({start});
    Cell here;
    while (!open.empty() && (here = open.front()) != goal) {
        open.pop();
        for (auto [down, right] : {Cell{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
            int row = here.first + down, column = here.second + right;
            bool is_inside = 0 <= row && row < rows && 0 <= column && column < columns;
            if (is_inside && !grid[row][column] && parent.insert({{row, column}, here}).second)
                open.push({row, column});
        }
    }
    std::cout << "Searched " << parent.size() << " cells\n";
    if (here != goal && arguments == 1) {
        std::cout << "No path.\n";
        return 0;
    }
    for (; here != start; here = parent[here])
        std::cout << "(" << here.first << "," << here.second << ")<-";
    std::cout << "(" << start.first << "," << start.second << ")\n";
}
