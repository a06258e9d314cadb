// The geometry of a world's bodies. Equal shapes are built once, and dropped when nothing uses them.
#pragma once

#include "base/array.hpp"
#include "shapes/geometry.hpp"

namespace hazumi {

/// What a geometry is built from.
struct GeometryKey {
    Shape shape;
    Vec3 stretch{1, 1, 1};
    MeshUse use = MeshUse::Solid;
    bool operator==(const GeometryKey&) const = default;
};

/// A shape that the caller has had built for its queries.
struct PreparedShape {
    Shape shape;
    std::shared_ptr<const Geometry> geometry;
};

class GeometryCache {
public:
    explicit GeometryCache(Memory memory) : entries_{memory}, buckets_(memory), recent_(memory) {}

    /// `none` if no body has it.
    [[nodiscard]] Index find(const GeometryKey& key) const;
    /// Finds the geometry, or builds it without keeping it.
    [[nodiscard]] Result<std::shared_ptr<const Geometry>> obtain(const GeometryKey& key) const;

    /// Counts one more user of what `obtain` gave for the key. What `mayReturn` is kept a while after its last.
    Index retain(const GeometryKey& key, const std::shared_ptr<const Geometry>& geometry, bool mayReturn = true);
    void release(Index index);

    const Geometry& operator[](Index index) const { return *entries_[index].geometry; }
    [[nodiscard]] const std::shared_ptr<const Geometry>& share(Index index) const { return entries_[index].geometry; }
    /// Whether one body is all that has it, in this world and in every snapshot.
    [[nodiscard]] bool isPrivate(Index index) const {
        return entries_[index].users == 1 && entries_[index].geometry.use_count() == 1;
    }
    [[nodiscard]] const GeometryKey& keyOf(Index index) const { return entries_[index].key; }

private:
    struct Entry {
        GeometryKey key;
        std::shared_ptr<const Geometry> geometry;
        Index users = 0;
        Index next = none;  // in its bucket
    };

    [[nodiscard]] Index bucketOf(const GeometryKey& key) const;
    void rehash();

    Pool<Entry> entries_;
    Array<Index> buckets_;
    // The latest few count as used, so that a prop which is spawned and removed in turn is not decomposed each time.
    Array<Index> recent_;
};

}  // namespace hazumi
