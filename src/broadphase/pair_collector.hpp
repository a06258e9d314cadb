// Gathers the pairs that workers find, into an order that does not depend on who found which.
#pragma once

#include "base/array.hpp"
#include "tasks/workers.hpp"

namespace hazumi {

struct ProxyPair {
    Index a, b;  // a < b
    bool operator==(const ProxyPair&) const = default;
};

/// It is working memory only, so a copy starts empty and assigning to it does nothing.
class PairCollector {
public:
    explicit PairCollector(Memory memory) : memory_(memory) {}
    PairCollector(const PairCollector& other) : memory_(other.memory_) {}
    PairCollector& operator=(const PairCollector& /*other*/) { return *this; }  // NOLINT(*-unhandled-self-assignment)
    ~PairCollector() = default;

    void prepare(const Workers& workers);
    Array<ProxyPair>& basket(int worker) { return baskets_[static_cast<std::size_t>(worker)].pairs; }

    /// Empties the baskets into `pairs`, in rising order. Every proxy is below `proxyEnd`.
    void collect(Index proxyEnd, Workers& workers, Array<ProxyPair>& pairs);

private:
    struct alignas(64) Basket {
        Array<ProxyPair> pairs;
    };

    Memory memory_;
    Array<Basket> baskets_{memory_};
    Array<Index> bucketEnds_{memory_};
};

}  // namespace hazumi
