// All joints. A joint's index is its slot in `records` and `specs`.
#pragma once

#include <span>
#include <utility>

#include "base/prefetch.hpp"
#include "base/slots.hpp"
#include "dynamics/joint.hpp"
#include "dynamics/machine.hpp"

namespace hazumi {

/// A body's joints.
struct Attachment {
    Index firstJoint = none;
    Index count = 0;
    float lastSpin = 0;  // rad/s when its joints last had their say
    float surge = 0;     // m that a motor may move its surface in this step, unforeseen. Zero between steps
};

/// Says that what was derived from its owner is out of date. A copy is always raised, as nothing was derived from it.
class ChangeFlag {
public:
    ChangeFlag() = default;
    ChangeFlag(const ChangeFlag& /*other*/) {}
    ChangeFlag& operator=(const ChangeFlag& /*other*/) {  // NOLINT(*-unhandled-self-assignment)
        raise();
        return *this;
    }

    void raise() { raised_ = true; }
    bool take() { return std::exchange(raised_, false); }

private:
    bool raised_ = true;
};

/// A joint's rows while they are being made.
struct RowList {
    JointRow rows[maxJointRows];
    int count = 0;
    bool overflowed = false;
};

/// The rows that a checked definition stands for: locks first and limits last, as the last row has the last word.
RowList rowsOf(const JointDef& def);

/// A rotation as a row of Measure::Turn holds it.
Vec3 towardOf(const Quat& rotation);

struct Joints {
    Memory memory;
    Slots<JointId> slots{memory};
    Array<Joint> records{memory};
    Array<JointSpec> specs{memory};
    Pool<JointRow> rows{memory};
    Pool<JointTerm> terms{memory};
    Array<Machine> machines{memory};        // for each joint, up to the last that ever was a machine
    Array<Attachment> attachments{memory};  // for each body, up to the last that ever had a joint
    std::uint64_t births = 0;
    ChangeFlag rearranged{};  // a joint came, went, woke or slept, or one of its bodies changed

    Joint& operator[](Index joint) { return records[joint]; }
    const Joint& operator[](Index joint) const { return records[joint]; }
    [[nodiscard]] bool holds(Index body) const { return body < attachments.count() && attachments[body].count > 0; }
    [[nodiscard]] float surgeOf(Index body) const { return body < attachments.count() ? attachments[body].surge : 0; }
    /// Whether a joint between two bodies keeps them from colliding.
    [[nodiscard]] bool separates(Index a, Index b) const;

    /// A slot with default records.
    Index add();
    /// It must be detached.
    void remove(Index joint);
    void attach(Index joint, Index a, Index b);
    void detach(Index joint);

    void setRows(Index joint, std::span<const JointRow> fresh);
    /// Keeps the optional fields and the lists of a definition, and gives them back.
    void setTerms(Index joint, const JointDef& def);
    void readTerms(Index joint, JointDef& def) const;

    /// Calls `visit(joint)` for each joint of a body. It may remove that joint.
    template <class Visit>
    void forEachOf(Index body, const Visit& visit) const {
        for (Index joint = holds(body) ? attachments[body].firstJoint : none; joint != none;) {
            const Index next = records[joint].next[records[joint].sideOf(body)];
            visit(joint);
            joint = next;
        }
    }

    template <class Visit>
    void forEachRow(Index joint, const Visit& visit) const {
        for (Index row = records[joint].firstRow; row != none; row = rows[row].next) visit(rows[row]);
    }

    template <class Visit>
    void forEachRow(Index joint, const Visit& visit) {
        for (Index row = records[joint].firstRow; row != none; row = rows[row].next) visit(rows[row]);
    }

    /// Likewise, for only its springs, motors and servos.
    template <class Visit>
    void forEachDrive(Index joint, const Visit& visit) const {
        Index row = records[joint].firstDrive;
        for (int left = records[joint].driveCount; left > 0; --left, row = rows[row].next) visit(rows[row]);
    }

    template <class Visit>
    void forEachDrive(Index joint, const Visit& visit) {
        Index row = records[joint].firstDrive;
        for (int left = records[joint].driveCount; left > 0; --left, row = rows[row].next) visit(rows[row]);
    }

    /// For a loop over a list of joints that is at `place`: asks for the drives of those that are soon to come.
    void prefetchDrives(std::span<const Index> list, std::size_t place) const {
        if (place + 12 < list.size()) prefetch(&records[list[place + 12]]);
        // Each row tells where the next lies, so the three of a muscle are asked for one after another.
        for (std::size_t depth = 0; depth < 3; ++depth) {
            const std::size_t ahead = place + 9 - 3 * depth;
            if (ahead >= list.size() || depth >= records[list[ahead]].driveCount) continue;
            Index row = records[list[ahead]].firstDrive;
            for (std::size_t k = 0; k < depth; ++k) row = rows[row].next;
            prefetch(&rows[row]);
        }
    }
};

}  // namespace hazumi
