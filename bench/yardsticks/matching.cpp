// Times a maximum matching by LEMON or Boost: matching lemon|boost VERTICES < EDGES. Prints its size and the seconds.

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>
#include <chrono>
#include <iostream>
#include <lemon/matching.h>
#include <lemon/smart_graph.h>
#include <string>
#include <vector>

template <typename Solve> void report(Solve solve) {
    const auto started = std::chrono::steady_clock::now();
    const auto size = solve();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    std::cout << size << ' ' << taken.count() << '\n';
}

void by_lemon(int vertices) {
    lemon::SmartGraph graph;
    for (int vertex = 0; vertex < vertices; vertex++) {
        graph.addNode();
    }
    for (int from, to; std::cin >> from >> to;) {
        graph.addEdge(graph.nodeFromId(from), graph.nodeFromId(to));
    }
    lemon::MaxMatching<lemon::SmartGraph> matching(graph);
    report([&] {
        matching.run();
        return matching.matchingSize();
    });
}

void by_boost(int vertices) {
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> graph(vertices);
    for (int from, to; std::cin >> from >> to;) {
        boost::add_edge(from, to, graph);
    }
    std::vector<std::size_t> mates(vertices);
    report([&] {
        boost::edmonds_maximum_cardinality_matching(graph, mates.data());
        return boost::matching_size(graph, mates.data());
    });
}

int main(int, char **arguments) {
    std::ios::sync_with_stdio(false);
    (std::string(arguments[1]) == "lemon" ? by_lemon : by_boost)(std::stoi(arguments[2]));
}
