// What an island needs of the step: how short its substeps must be, and its slices.
//
// A soft constraint is a spring of the stiffness k = kappa m / h^2, where m is the mass that it moves, h the substep,
// and kappa a number near 1 (solver/softness.hpp). Under a force F it sags by F h^2 / (kappa m). To keep that under
// some `give`, the rate of substeps must be
//
//     1 / h^2 >= F / (kappa m give)
//
// So a load a hundred times the mass under it takes ten times the substeps, and no mass is ever changed.
#pragma once

#include "solver/color_graph.hpp"
#include "world/state.hpp"

namespace hazumi {

class Demand {
public:
    /// `size` is the island's, in contacts. `drives` has one for each awake body.
    Demand(const State& state, std::span<const Drive> drives, std::span<const Index> bodies, float size);

    /// Joints come first, and then the snap of those that are slack.
    void addJoint(const Joint& joint, bool inTree);
    void foreseeSnap();
    /// Returns whether its bodies are about to meet. Unless the caller `foresees` slices or blows, all that their
    /// motion could tell is that one is about to land on a far lighter one.
    bool addContact(const Link& link, bool foresees);

    /// Whether it rests on a guess at the weight of newcomers, and not on forces that were measured.
    [[nodiscard]] bool isGuess() const { return newWeight_ > 0; }

    /// Whether its bodies knock about against each other, and nothing in it stands or swings quietly.
    [[nodiscard]] bool tumbles() const { return !anchored_ && largestRadius_ > 0 && couldTip(largestRadius_); }

    float ofContacts = 0, ofJoints = 0;  // 1/s^2: the square of the rate of substeps
    float sliceRate = 0;                 // 1/s
    float meetings = 0;                  // the contacts whose bodies are about to meet

private:
    [[nodiscard]] bool couldTip(float radius) const;
    [[nodiscard]] float giveOf(const ContactRecord& contact, const Form& thinner, float strain) const;
    [[nodiscard]] float closingSpeed(const ContactRecord& contact, const Link& link,
                                     const ContactFrame<float>& frame) const;
    void addTurn(Index body, const Vec3& normal, float closing);

    const State& state_;
    const Bodies& bodies_;
    float gravity_;                     // m/s^2
    float perTwoGravities_;             // s^2/m
    float count_;                       // of bodies
    float laxity_;                      // how many times more a contact may give than in a small island
    float height_ = 0;                  // m, from the lowest centre to the highest
    float largestRadius_ = 0;           // m, of the thinner body of any contact
    float weight_ = 0;                  // N
    float strongestPull_ = 0;           // N, of any joint
    float leastLinkMoment_ = infinity;  // kg m^2, in any tree of joints
    float newWeight_ = 0;               // N, of the newcomers
    float mostLoad_ = 0;                // N that the island's own weight and forces can put on a contact
    float swing_ = 0;                   // J: twice the kinetic energy of its bodies' motion against each other
    bool anchored_ = false;             // by a joint to the level
    float drift_ = 0;                   // J: likewise of their common motion
};

}  // namespace hazumi
