#include "dynamics/joints.hpp"

#include <algorithm>

namespace hazumi {
namespace {

JointKind kindFor(std::span<const JointRow> rows) {
    const auto pins = [](const JointRow& row) {
        return row.rule.is(Law::Lock) && row.rule.is(Measure::Offset) && row.rule.min == 0;
    };
    if (rows.size() == 3 && std::all_of(rows.begin(), rows.end(), pins)) return PlainBall;
    if (rows.size() <= 1) return OneRow;
    if (rows.size() <= 6) return SixRows;
    return rows.size() <= 8 ? EightRows : ManyRows;
}

}  // namespace

bool Joints::separates(Index a, Index b) const {
    if (!holds(a) || !holds(b)) return false;
    if (attachments[b].count < attachments[a].count) std::swap(a, b);
    bool found = false;
    forEachOf(a, [&](Index joint) { found = found || (records[joint].other(a) == b && !records[joint].collide); });
    return found;
}

Index Joints::add() {
    const Index joint = slots.take();
    records.resize(slots.capacity());
    specs.resize(slots.capacity());
    return joint;
}

void Joints::remove(Index joint) {
    setRows(joint, {});
    setTerms(joint, {});
    records[joint] = {};
    specs[joint] = {};
    if (joint < machines.count()) machines[joint] = {};
    slots.release(joint);
}

void Joints::attach(Index joint, Index a, Index b) {
    Joint& record = records[joint];
    record.body[0] = a;
    record.body[1] = b;
    specs[joint].birth = births++;
    for (int side = 0; side < 2; ++side) {
        const Index body = record.body[side];
        if (body == none) continue;
        if (body >= attachments.count()) attachments.resize(body + 1);
        const Index first = attachments[body].firstJoint;
        record.next[side] = first;
        record.previous[side] = none;
        if (first != none) records[first].previous[records[first].sideOf(body)] = joint;
        attachments[body].firstJoint = joint;
        ++attachments[body].count;
    }
}

void Joints::detach(Index joint) {
    Joint& record = records[joint];
    for (int side = 0; side < 2; ++side) {
        const Index body = record.body[side], next = record.next[side], previous = record.previous[side];
        if (body == none) continue;
        (previous == none ? attachments[body].firstJoint : records[previous].next[records[previous].sideOf(body)]) =
            next;
        if (next != none) records[next].previous[records[next].sideOf(body)] = previous;
        if (--attachments[body].count == 0) attachments[body] = {};
    }
    record.body[0] = record.body[1] = none;
}

void Joints::setRows(Index joint, std::span<const JointRow> fresh) {
    Joint& record = records[joint];
    for (; record.firstRow != none; record.firstRow = rows[record.firstRow].next) rows.remove(record.firstRow);
    record.firstDrive = none;
    record.driveCount = 0;
    record.muscled = record.guides = false;
    for (std::size_t i = fresh.size(); i-- > 0;) {
        const RowRule<float>& rule = fresh[i].rule;
        record.firstRow = rows.add({rule, fresh[i].state, record.firstRow});
        if (rule.is(Law::Spring) || rule.is(Law::Motor) || rule.is(Law::Servo)) {
            record.firstDrive = record.firstRow;
            ++record.driveCount;
        }
        record.muscled = record.muscled || (rule.is(Law::Spring) && rule.is(Measure::Turn));
        record.guides = record.guides || (rule.is(Law::Lock) && rule.angular());
    }
    record.rowCount = static_cast<std::uint8_t>(fresh.size());
    record.kind = kindFor(fresh);
}

}  // namespace hazumi
