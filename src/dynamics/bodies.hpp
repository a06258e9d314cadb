// All bodies. A body's index is its slot in each of the arrays.
#pragma once

#include "base/slots.hpp"
#include "dynamics/body.hpp"
#include "dynamics/body_spec.hpp"

namespace hazumi {

struct Bodies {
    Memory memory;
    Slots<BodyId> slots{memory};
    Array<Movement> movements{memory};
    Array<BodyPose<float>> poses{memory};
    Array<InverseMass<float>> inverseMasses{memory};
    Array<Travel<float>> travels{memory};
    Array<Effort> efforts{memory};
    Array<Form> forms{memory};
    Array<Material> materials{memory};
    Array<Body> records{memory};
    Array<BodySpec> specs{memory};
    Array<Index> awake{memory};  // the dynamic and kinematic bodies that a step moves. During one it only grows

    Body& operator[](Index body) { return records[body]; }
    const Body& operator[](Index body) const { return records[body]; }
    [[nodiscard]] Velocity<float>& velocity(Index body) { return movements[body].velocity; }
    [[nodiscard]] const Velocity<float>& velocity(Index body) const { return movements[body].velocity; }
    [[nodiscard]] BodyId id(Index body) const { return slots.id(body); }
    [[nodiscard]] bool isAwake(Index body) const { return records[body].awakeIndex != none; }
    [[nodiscard]] bool isAsleep(Index body) const { return records[body].nextInIsland != none; }
    [[nodiscard]] bool isDynamic(Index body) const { return forms[body].motion == Motion::Dynamic; }
    /// Whether either is one of very many that touch.
    [[nodiscard]] bool inCrowd(Index a, Index b) const {
        return efforts[a].company == Effort::Crowd || efforts[b].company == Effort::Crowd;
    }

    /// Starts to load the record of the body some places after `slot` in the awake list. Records are too long for the
    /// processor to follow a walk over them by itself.
    HAZUMI_INLINE void prefetchAfter(Index slot) const {
        constexpr Index lead = 8;
        if (slot + lead >= awake.count()) return;
        const auto* bytes = reinterpret_cast<const char*>(&records[awake[slot + lead]]);
        for (std::size_t at = 0; at < sizeof(Body); at += 64) HAZUMI_PREFETCH(bytes + at);
    }

    /// A slot with default records.
    Index add();
    /// Gives default records to a slot that has some, or to the next that has none.
    void reset(Index body);

    void enlistAwake(Index body);
    void delistAwake(Index body);
    /// Puts `awake` back in order of index once comings and goings have shuffled it, so that a step reads each array
    /// from front to back.
    void tidyAwake(Array<Index>& scratch);

    /// Puts the centre of mass somewhere.
    void place(Index body, const Position& center, const Quat& rotation) {
        records[body].center = center;
        BodyPose<float>& pose = poses[body];
        pose.rotation = rotation;
        pose.coarse = toFloat(center);
        pose.fine = toFloat(center - toDouble(pose.coarse));
    }

    /// The pose of the body's origin.
    [[nodiscard]] Pose originPose(Index body) const;
};

}  // namespace hazumi
