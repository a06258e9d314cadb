#include "broadphase/pair_collector.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace hazumi {
namespace {

// Any worker may find all the pairs next time. Up to this many, each basket is made ready for that.
constexpr Index mostReserved = 1 << 14;

std::uint64_t sortKey(ProxyPair pair) { return std::uint64_t{pair.a} << 32 | pair.b; }

}  // namespace

void PairCollector::prepare(const Workers& workers) {
    while (static_cast<int>(baskets_.count()) < workers.count()) baskets_.push_back({Array<ProxyPair>(memory_)});
}

// A counting sort deals the pairs into buckets by their first proxy, about one to a bucket. The workers sort those.
void PairCollector::collect(Index proxyEnd, Workers& workers, Array<ProxyPair>& pairs) {
    Index total = 0;
    for (const Basket& basket : baskets_) total += basket.pairs.count();
    pairs.resize(total);
    if (total == 0) return;

    const auto shift = std::bit_width(proxyEnd / total);
    bucketEnds_.clear();
    bucketEnds_.resize((proxyEnd >> shift) + 1);
    for (const Basket& basket : baskets_)
        for (const ProxyPair pair : basket.pairs) ++bucketEnds_[pair.a >> shift];
    std::exclusive_scan(bucketEnds_.begin(), bucketEnds_.end(), bucketEnds_.begin(), Index{0});
    for (Basket& basket : baskets_) {
        for (const ProxyPair pair : basket.pairs) pairs[bucketEnds_[pair.a >> shift]++] = pair;
        basket.pairs.clear();
        basket.pairs.reserve(std::bit_ceil(std::min(total, mostReserved)));
    }
    workers.parallelFor(bucketEnds_.count(), 256, [&](Range range) {
        for (Index bucket = range.begin; bucket < range.end; ++bucket) {
            const Index begin = bucket == 0 ? 0 : bucketEnds_[bucket - 1];
            if (bucketEnds_[bucket] - begin < 2) continue;
            std::sort(pairs.data() + begin, pairs.data() + bucketEnds_[bucket],
                      [](ProxyPair x, ProxyPair y) { return sortKey(x) < sortKey(y); });
        }
    });
}

}  // namespace hazumi
