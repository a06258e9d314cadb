#include "characters/momentum.hpp"

#include "characters/character_mover.hpp"
#include "dynamics/inertia.hpp"

namespace hazumi {
namespace {

constexpr float shoeGrip = 1;  // the coefficient of friction of rubber on a road

Vec3 upOf(const State& state, const Character& character) {
    return rotate(state.bodies.poses[character.body.index].rotation, up);
}

/// Lets the grip of its feet take away its slip. `knock` is the level part of the last step's.
void regainFooting(const State& state, Character& character, Vec3 knock, Vec3 strayed) {
    const float grip = shoeGrip * max(gravityOf(state, character), 0.0f) * state.deltaTime();  // m/s
    const float speed = length(character.slip);
    if (speed > grip) {
        character.slip *= 1 - grip / speed;
        return;
    }
    // Its feet held, but that is known only now. It steps back by what it gave, or a breeze would make it creep.
    character.slip =
        knock != Vec3{} && length(knock) <= grip ? capped(-strayed / state.deltaTime(), length(knock)) : Vec3{};
}

}  // namespace

float gravityOf(const State& state, const Character& character) {
    return character.def.gravity.value_or(-dot(state.settings.gravity, upOf(state, character)));
}

void takeKnock(State& state, Character& character) {
    const Vec3 velocity = state.bodies.velocity(character.body.index).linear, upward = upOf(state, character);
    const Vec3 knock = velocity - character.planned;
    const Body& body = state.bodies[character.body.index];
    const Vec3 strayed = toFloat(body.center - body.previousCenter) - character.planned * state.deltaTime();
    character.planned = velocity;
    character.slip = across(character.slip + knock, upward);
    if (!state.bodies.slots.contains(character.ground)) {
        character.drift += upward * dot(knock, upward);
        character.heldDown = 0;
        return;
    }
    // What it carries holds it down as it goes up a step, and gives that back at the top. That is no jump, and nor is
    // being held up on the way down.
    const float fall = gravityOf(state, character) * state.deltaTime();  // m/s in a step
    const float lift = dot(knock, character.groundNormal) - character.heldDown;
    const float parting = dot(velocity - character.drift, character.groundNormal);
    character.heldDown = max(-lift, 0.0f) * 0.75f;
    if (min(lift, parting) <= max(fall, 0.0f) + 1e-3f)
        return regainFooting(state, character, across(knock, upward), across(strayed, upward));
    setGround(state, character, {});
    character.drift += upward * max(dot(knock, upward), 0.0f);
}

// At the end of a rope, its slip just cancels its walking. Were that left when it stops walking, it would fly backward.
// So the share of its walking that is being held back stays the same.
void setWish(Character& character, Vec3 wish) {
    const Vec3 before = character.wish;
    const float heldBack = clamp(-dot(character.slip, before) * inverseOrZero(lengthSquared(before)), 0.0f, 1.0f);
    if (heldBack > 0 && wish != before) character.slip += (before - wish) * heldBack;
    character.wish = wish;
}

}  // namespace hazumi
