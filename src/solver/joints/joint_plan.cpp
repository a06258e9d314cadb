#include "solver/joints/joint_plan.hpp"

#include <algorithm>

namespace hazumi {
namespace {

enum Place : std::uint8_t { Absent, Unseen, Seen, InTree };

// Sweeps pass a load through a body quickly enough while the masses that pull on it are at most this many times its
// own. So ragdolls go to the wide solver, which is several times faster.
constexpr double bearableBurden = 6;
// Welds and wheels bear loads that come through contacts, which the plan cannot know. Two or more make a tree, which
// is firm enough for this many times their own mass.
constexpr double structureBurden = 10000;
// A body with more joints than this is a hub. Sweeps pass an error round a hub in a circle, and warm starting winds
// that up until the assembly flies apart.
constexpr Index hubJoints = 8;
// A tree that leaves out more joints than this is no great help to an assembly. Welds do not count: those of
// a tree already make the whole rigid.
constexpr Index maxLoops = 64;
// Eliminating a chain leaves, of the mobility of its liveliest anchor, as little as its whole mass has. Up to this
// ratio between them, three of a float's seven digits are left.
constexpr float maxChainContrast = 1e4f;
// Stands for the mass of what cannot move. In kg.
constexpr double immovable = 1e30;

double massOf(const Bodies& bodies, Index body) {
    return body != none && bodies.isDynamic(body) ? min(double{bodies[body].mass}, immovable) : immovable;
}

// In 1/kg at the anchor of a dynamic body, in the direction in which it yields most.
float mostMobilityOf(const Bodies& bodies, const Joint& joint, int side) {
    const Body& body = bodies[joint.body[side]];
    return 1 / body.mass + lengthSquared(joint.mounts[side].arm) * inverseOrZero(minComponent(body.moments));
}

// The body that holds the rotation of both parts of a toothed pair, as a gearbox's housing does.
Index carrierOf(const Joints& joints, const Bodies& bodies, Index teeth) {
    const auto [a, b] = joints[teeth].body;
    const auto mountOf = [&](Index joint, Index body) {
        return joints[joint].guides && !isMachine(joints.specs[joint].type) ? joints[joint].other(body) : none;
    };
    Index carrier = none;
    joints.forEachOf(a, [&, first = a, second = b](Index ofA) {
        const Index mount = mountOf(ofA, first);
        if (mount == none || bodies.forms[mount].motion == Motion::Fixed || !bodies.forms[mount].enabled) return;
        joints.forEachOf(second, [&](Index ofB) { carrier = mountOf(ofB, second) == mount ? mount : carrier; });
    });
    return carrier;
}

}  // namespace

float splitOf(const Joints& joints, const Bodies& bodies, const Joint& joint) {
    // 1/kg at the anchor, in the direction in which a body yields most and in that in which it yields least.
    float most[2] = {}, least[2] = {}, counts[2] = {};
    for (int side = 0; side < 2; ++side) {
        const Index body = joint.body[side];
        if (body == none || !bodies.isDynamic(body)) continue;
        least[side] = 1 / bodies[body].mass;
        most[side] = mostMobilityOf(bodies, joint, side);
        counts[side] = static_cast<float>(joints.attachments[body].count);
    }
    const auto sharers = [&](int hub) {
        return (counts[hub] * most[hub] + counts[1 - hub] * least[1 - hub]) * inverseOrZero(most[hub] + least[1 - hub]);
    };
    // The four joints of a bead in a net are what a sweep just bears.
    return max(max(sharers(0), sharers(1)) / 2 - 1, 1.0f);
}

JointPlan::JointPlan(Memory memory)
    : members(memory),
      colors(memory),
      branches(memory),
      trees(memory),
      chainLinks(memory),
      chains(memory),
      splits(memory),
      machines(memory),
      active_(memory),
      memberOf_(memory),
      queue_(memory),
      nodes_(memory),
      places_(memory) {}

void JointPlan::listMembers(const Joints& joints, std::span<const Index> active) {
    for (const Index joint : active_) {
        colors.remove(joint);
        places_[joint] = Absent;
    }
    for (Index member = 1; member < members.count(); ++member) memberOf_[members[member]] = none;
    places_.resize(std::max(places_.count(), joints.slots.capacity()));
    memberOf_.resize(std::max(memberOf_.count(), joints.attachments.count()), none);

    splits.resize(places_.size());
    active_.assign(active.begin(), active.end());
    members.assign(1, none);
    for (const Index joint : active_) {
        places_[joint] = joints[joint].load.breakable() ? Seen : Unseen;  // a tree cannot hold a joint to its rating
        for (const Index body : joints[joint].body)
            if (body != none && memberOf_[body] == none) memberOf_[body] = members.add(body);
    }
}

bool JointPlan::inTree(Index joint) const { return places_[joint] == InTree; }

Link JointPlan::linkOf(const Joints& joints, const Bodies& bodies, Index joint) const {
    const auto [a, b] = joints[joint].body;
    return {joint, memberOf_[a], b == none ? world : memberOf_[b], bodies.isDynamic(a),
            b != none && bodies.isDynamic(b)};
}

void JointPlan::listMachines(const Joints& joints, const Bodies& bodies) {
    machines.clear();
    for (const Index joint : active_) {
        if (!isMachine(joints.specs[joint].type)) continue;
        const Link link = linkOf(joints, bodies, joint);
        const Index carrier = hasTeeth(joints.specs[joint].type) ? carrierOf(joints, bodies, joint) : none;
        const bool recoils = carrier != none && bodies.isDynamic(carrier);
        machines.push_back({joint,
                            carrier,
                            {link.a, link.b, carrier == none ? world : memberOf(carrier)},
                            {link.movesA, link.movesB, recoils}});
        if (recoils) places_[joint] = Seen;  // a tree's joints move two bodies
    }
}

// Appends a spanning tree of the root's assembly to the branches, root first. Returns how many joints it left out.
Index JointPlan::span(const Joints& joints, const Bodies& bodies, Index root) {
    Index loops = 0;
    queue_.assign(1, root);
    nodes_[root].reached = true;
    for (Index i = 0; i < queue_.count(); ++i) {
        const Index parent = queue_[i];
        joints.forEachOf(members[parent], [&](Index joint) {
            if (places_[joint] != Unseen) return;
            places_[joint] = Seen;
            const Link link = linkOf(joints, bodies, joint);
            const bool childIsA = link.b == parent;
            if (const Index child = childIsA ? link.a : link.b; link.movesA && link.movesB) {
                if (nodes_[child].reached) {
                    loops += joints.specs[joint].type == JointType::Fixed ? 0 : 1;
                    return;
                }
                nodes_[child].reached = true;
                queue_.push_back(child);
            }
            branches.push_back({link, childIsA, 1});
        });
    }
    return loops;
}

// Gives the branches, which are leaves first, their firmness. Returns whether sweeps would not do.
bool JointPlan::weigh(const Joints& joints, const Bodies& bodies, Index firstBranch) {
    double movable = 0, anchors = 0;  // kg, and how many things hold the tree in place
    for (const Index member : queue_) {
        const double mass = nodes_[member].mass = massOf(bodies, members[member]);
        mass < immovable ? movable += mass : ++anchors;
    }
    const auto pull = [&](Index member, double mass) {
        double(&heaviest)[2] = nodes_[member].heaviest;
        heaviest[1] = max(heaviest[1], min(heaviest[0], mass));
        heaviest[0] = max(heaviest[0], mass);
    };
    const std::span tree = std::span(branches).subspan(firstBranch);
    for (const Branch& branch : tree) anchors += branch.link.movesA && branch.link.movesB ? 0 : 1;

    int bearers = 0;
    for (Branch& branch : tree) {
        const Link& link = branch.link;
        const Index child = branch.childIsA ? link.a : link.b, parent = branch.childIsA ? link.b : link.a;
        const double beyond = link.movesA && link.movesB ? nodes_[child].mass : immovable;
        nodes_[parent].mass += beyond;
        pull(parent, beyond);
        if (link.movesA && link.movesB) {
            const bool heldBehind = anchors * immovable > beyond + immovable / 2;
            pull(child, heldBehind ? immovable : (beyond < immovable ? movable - beyond : movable));
        }
        const double inverseMass = 1 / massOf(bodies, members[link.a]) + 1 / massOf(bodies, members[link.b]);
        const JointType type = joints.specs[link.item].type;
        const bool bears = type == JointType::Fixed || type == JointType::Wheel || isMachine(type);
        branch.firmness = static_cast<float>(1 / clamp(movable * inverseMass, bears ? structureBurden : 1.0, 1e5));
        bearers += isMachine(type) ? 2 : (bears ? 1 : 0);  // one machine is enough
    }
    return bearers > 1 || std::any_of(queue_.begin(), queue_.end(), [&](Index member) {
               return joints.attachments[members[member]].count > hubJoints ||
                      min(nodes_[member].heaviest[1], movable) > bearableBurden * massOf(bodies, members[member]);
           });
}

// Lists a tree among the chains, if it is one and floats are fine enough for it.
bool JointPlan::takeAsChain(const Joints& joints, const Bodies& bodies, Index firstBranch) {
    float mass = 0, mostMobility = 0;
    for (const Index member : queue_) mass += bodies[members[member]].mass;
    for (Index i = firstBranch; i < branches.count(); ++i) {
        const Link& link = branches[i].link;
        if (joints[link.item].kind != PlainBall) return false;
        for (int side = 0; side < 2; ++side) {
            if (!(side == 0 ? link.movesA : link.movesB)) continue;
            Node& node = nodes_[side == 0 ? link.a : link.b];
            if (node.branchCount == 2) return false;
            node.branches[node.branchCount++] = i;
            mostMobility = max(mostMobility, mostMobilityOf(bodies, joints[link.item], side));
        }
    }
    if (!(mass * mostMobility <= maxChainContrast)) return false;

    const auto isEnd = [&](Index member, bool moves) { return !moves || nodes_[member].branchCount == 1; };
    Index at = firstBranch;
    while (!isEnd(branches[at].link.a, branches[at].link.movesA) &&
           !isEnd(branches[at].link.b, branches[at].link.movesB))
        ++at;
    const Index first = chainLinks.count();
    for (bool startsAtA = isEnd(branches[at].link.a, branches[at].link.movesA);;) {
        const Link& link = branches[at].link;
        chainLinks.push_back({link, startsAtA, 1 / mass});
        const Index next = startsAtA ? link.b : link.a;
        if (isEnd(next, startsAtA ? link.movesB : link.movesA)) break;
        at = nodes_[next].branches[nodes_[next].branches[0] == at ? 1 : 0];
        startsAtA = branches[at].link.a == next;
    }
    chains.push_back({first, chainLinks.count()});
    return true;
}

void JointPlan::make(const Joints& joints, const Bodies& bodies, std::span<const Index> active) {
    listMembers(joints, active);
    listMachines(joints, bodies);
    branches.clear();
    trees.clear();
    chainLinks.clear();
    chains.clear();
    nodes_.assign(members.size(), {});
    for (Index root = 1; root < members.count(); ++root) {
        if (nodes_[root].reached || !bodies.isDynamic(members[root])) continue;
        const Index first = branches.count();
        const Index loops = span(joints, bodies, root);
        std::reverse(branches.begin() + static_cast<std::ptrdiff_t>(first), branches.end());
        if (loops <= maxLoops && weigh(joints, bodies, first) && !takeAsChain(joints, bodies, first)) {
            trees.push_back({first, branches.count()});
        } else {
            branches.resize(first);
        }
    }
    const auto solveExactly = [&](Link& link) {
        places_[link.item] = InTree;
        link.exact = true;
    };
    for (Branch& branch : branches) solveExactly(branch.link);
    for (ChainLink& joint : chainLinks) solveExactly(joint.link);
    for (Branch& branch : branches) {
        if (!isMachine(joints.specs[branch.link.item].type)) continue;
        const auto machine = std::ranges::lower_bound(machines, branch.link.item, {}, &MachineLink::joint);
        machine->inTree = true;
        machine->firmness = branch.firmness;
        branch.machine = static_cast<Index>(machine - machines.begin());
    }
    for (const Index joint : active_) {
        if (places_[joint] == InTree || isMachine(joints.specs[joint].type)) continue;
        Link link = linkOf(joints, bodies, joint);
        const auto shared = [&](int side) { return joints.attachments[joints[joint].body[side]].count > 1; };
        link.exact = !(link.movesA && shared(0)) && !(link.movesB && shared(1));
        splits[joint] = splitOf(joints, bodies, joints[joint]);
        colors.add(link, joints[joint].kind);
    }
}

}  // namespace hazumi
