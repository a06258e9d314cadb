// What a world keeps of the bodies that can break, and of the pieces of those that did.
#pragma once

#include <memory>

#include "base/array.hpp"
#include "hazumi/fracture.hpp"

namespace hazumi {

namespace fracture {
struct Framework;
struct Analysis;
}  // namespace fracture

/// For a body that can break, is a piece, or both.
struct Brittle {
    static constexpr std::uint64_t never = ~std::uint64_t{0};
    /// A structure may lose parts to several blows of one step, but each of them rebuilds it.
    static constexpr std::uint8_t blowsPerStep = 4;

    std::optional<Breakable> spec{};
    Index solid = none;                     // into State::geometries: its shape as convex pieces, if it has a spec
    float struckMass = 0;                   // kg of it that a blow at one point must move
    std::uint8_t blowsLeft = blowsPerStep;  // that may break it in this step
    bool overloaded = false;                // its load was past its strength in the last step

    // Of a structure, once a step has looked at it. Both are immutable, so snapshots share them.
    std::shared_ptr<const fracture::Framework> framework{};
    std::shared_ptr<const fracture::Analysis> analysis{};

    // Of a piece.
    BodyId origin{};
    std::uint32_t number = 0;
    Vec3 offset{};                 // m
    std::uint64_t expiry = never;  // the step that removes it
    BodyId passing{};              // it does not collide with this bullet, until that has passed
    std::uint64_t passingUntil = 0;
    std::uint64_t slipsUntil = 0;  // the step up to which it has no friction with its family; 0 once it has
};

/// All the pieces of one body that the game made.
struct Family {
    BodyId origin{};
    Index solid = none;  // into State::geometries: the whole, whose surface tells old faces from fresh ones
    float scale = 1;
    std::uint32_t births = 0, living = 0;
};

struct Breakables {
    Memory memory;
    Array<Index> recordOf{memory};  // for each body up to the last that has one
    Pool<Brittle> records{memory};
    Array<Family> families{memory};  // in order of origin
    Index debrisCount = 0;

    [[nodiscard]] bool empty() const { return records.count() == 0; }
    [[nodiscard]] bool has(Index body) const { return body < recordOf.count() && recordOf[body] != none; }
    [[nodiscard]] bool canBreak(Index body) const { return has(body) && (*this)[body].spec; }
    Brittle& operator[](Index body) { return records[recordOf[body]]; }
    const Brittle& operator[](Index body) const { return records[recordOf[body]]; }

    /// A block that has come loose fits its hole exactly. With friction it would wedge there as soon as it turned, and
    /// a cracked roof would stand as a flat arch. In truth a crack is full of grit that rolls, and its edges crumble.
    [[nodiscard]] bool slipOnEachOther(Index a, Index b) const {
        if (debrisCount == 0 || !has(a) || !has(b)) return false;
        const Brittle &first = (*this)[a], &second = (*this)[b];
        return (first.slipsUntil > 0 || second.slipsUntil > 0) && first.origin == second.origin;
    }

    /// The body's record, which is made if it has none. That may move the others.
    Brittle& obtain(Index body);
    /// Where the origin's family is, or would be.
    [[nodiscard]] Index placeOfFamily(BodyId origin) const;
};

}  // namespace hazumi
