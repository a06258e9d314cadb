#include "world/geometry_cache.hpp"

#include "base/hash.hpp"

namespace hazumi {

Index GeometryCache::bucketOf(const GeometryKey& key) const {
    Hasher hasher;
    hasher.add(key.shape.hash());
    for (const float factor : {key.stretch.x, key.stretch.y, key.stretch.z}) hasher.add(factor);
    return static_cast<Index>(hasher.value() % buckets_.size());
}

Index GeometryCache::find(const GeometryKey& key) const {
    Index index = buckets_.empty() ? none : buckets_[bucketOf(key)];
    while (index != none && entries_[index].key != key) index = entries_[index].next;
    return index;
}

Result<std::shared_ptr<const Geometry>> GeometryCache::obtain(const GeometryKey& key) const {
    if (const Index index = find(key); index != none) return entries_[index].geometry;
    return buildGeometry(key.shape, key.stretch, key.use);
}

Index GeometryCache::retain(const GeometryKey& key, const std::shared_ptr<const Geometry>& geometry, bool mayReturn) {
    if (const Index index = find(key); index != none) {
        ++entries_[index].users;
        return index;
    }
    if (entries_.count() >= buckets_.count()) rehash();
    Index& bucket = buckets_[bucketOf(key)];
    const Index index = entries_.add({key, geometry, mayReturn ? 2U : 1U, bucket});
    bucket = index;
    if (!mayReturn) return index;

    constexpr Index recentCount = 32;
    recent_.push_back(index);
    if (recent_.count() > recentCount) {
        release(recent_.front());
        recent_.erase(recent_.begin());
    }
    return index;
}

void GeometryCache::release(Index index) {
    if (--entries_[index].users > 0) return;
    Index* link = &buckets_[bucketOf(entries_[index].key)];
    while (*link != index) link = &entries_[*link].next;
    *link = entries_[index].next;
    entries_[index] = {};
    entries_.remove(index);
}

void GeometryCache::rehash() {
    buckets_.assign(2 * buckets_.size() + 16, none);
    for (Index index = 0; index < entries_.items.count(); ++index) {
        if (entries_[index].users == 0) continue;
        Index& bucket = buckets_[bucketOf(entries_[index].key)];
        entries_[index].next = bucket;
        bucket = index;
    }
}

}  // namespace hazumi
