#include "fluids/drag.hpp"

namespace hazumi {
namespace {

constexpr float skinFriction = 0.005f;  // of a turbulent boundary layer; it is all that slows a ball's spin

// What floats makes waves, which carry its energy away in proportion to its speed. The first number is the damping
// ratio of its bobbing. The second, times sqrt(g / length), is the rate at which its drift dies away.
constexpr float heaveDamping = 0.15f, glideDamping = 0.15f;

// The sines of the angles of attack between which a wing stalls: 14 and 27 degrees.
constexpr float stallBegins = 0.25f, stallEnds = 0.45f;

}  // namespace

float speedAfter(const Swimmer& swimmer, const Soaking& soaking, const Fluid& fluid, const Vec3& free, float yield) {
    const auto& r = swimmer.profile->resistance;
    const Vec3 ahead = normalized(unrotate(swimmer.rotation, free));
    const float area = dot(ahead, Sym3{r[0][0], r[1][1], r[2][2], r[0][1], r[0][2], r[1][2]} * ahead);
    const float k = fluid.density * fluid.drag / 2 * soaking.share * area * square(swimmer.scale) * yield;
    return 2 * length(free) / (1 + sqrt(1 + 4 * max(k, 0.0f) * length(free)));
}

Drag::Drag(const Swimmer& swimmer, const Soaking& soaking, const Fluid& fluid, const Vec3& gravity,
           const Screw<float>& motion, float leastSpeed)
    : swimmer_(swimmer), axes_(toMatrix(swimmer.rotation)), arm_(soaking.arm) {
    const Profile& profile = *swimmer.profile;
    const float density = fluid.density * fluid.drag, area = square(swimmer.scale);
    const Vec3 velocity = motion.linear + cross(motion.angular, arm_) - soaking.flow;
    const Vec3 spin = transposed(axes_) * motion.angular;
    const float speed =
        max(sqrt(lengthSquared(velocity) + max(dot(spin, profile.gyration * spin), 0.0f) * area), leastSpeed);
    pressure_ = density / 2 * soaking.share * area * speed;
    turn_ = pressure_ * skinFriction * profile.surface;

    if (soaking.waterline > 0) {
        const float pull = length(gravity), size = 2 * profile.geometry->outerRadius * swimmer.scale;
        up_ = gravity * -inverseOrZero(pull);
        heave_ = 2 * heaveDamping * density * sqrt(pull * soaking.waterline * soaking.volume);
        glide_ = glideDamping * density * soaking.volume * sqrt(pull / size);
        turn_ += heave_;
    }

    // The lift coefficient of a ball is near 1 / (2 + v / (r w)) (Stepanek, 1988).
    if (const Piece* ball = profile.lumps.size() == 1 ? profile.lumps[0].round : nullptr;
        ball != nullptr && ball->kind == PieceKind::Sphere) {
        const float radius = ball->radius * swimmer.scale, squared = lengthSquared(velocity);
        const Vec3 aside = cross(motion.angular, velocity) * radius;
        magnusForce = aside * (density / 2 * soaking.share * static_cast<float>(pi) * square(radius) * squared *
                               inverseOrZero(2 * length(aside) + squared));
    }
    if (soaking.share > 0.999f)
        for (const Wing& wing : profile.wings) addWing(wing, {motion.linear - soaking.flow, motion.angular}, density);
}

// A thin plate at the angle of attack a is pushed along its normal with rho A v^2 slope sin(a) / 2, a quarter of the
// chord behind its leading edge. The slope is Helmbold's, for its aspect ratio. The plain drag of its faces, which is
// all that is left after a stall, stands for about 1 of that.
void Drag::addWing(const Wing& wing, const Screw<float>& motion, float density) {
    const float scale = swimmer_.scale;
    const Vec3 middle = swimmer_.arm + axes_ * ((wing.center - swimmer_.profile->geometry->mass.center) * scale);
    const Vec3 velocity = transposed(axes_) * (motion.linear + cross(motion.angular, middle));
    const float speed = length(velocity), sine = abs(dot(velocity, wing.normal)) * inverseOrZero(speed);
    if (speed == 0 || sine >= stallEnds) return;

    const Vec3 ahead = normalized(across(velocity, wing.normal)), sideways = cross(ahead, wing.normal);
    const float span = abs(dot(sideways, wing.edges[0])) + abs(dot(sideways, wing.edges[1]));
    const float chord = wing.area * inverseOrZero(span), aspect = span * inverseOrZero(chord);
    const float slope = 2 * static_cast<float>(pi) * aspect / (2 + sqrt(square(aspect) + 4));
    const float attached = min((stallEnds - sine) / (stallEnds - stallBegins), 1.0f);
    const Vec3 normal = axes_ * wing.normal, point = middle + axes_ * (ahead * (chord * scale / 4));
    vanes_[vaneCount_++] = {{normal, cross(point, normal)},
                            density / 2 * wing.area * square(scale) * speed * max(slope - 1.05f, 0.0f) * attached};
}

void Drag::stiffen(float stiffness, float time) {
    heave_ += stiffness * time;
    turn_ += stiffness * time;
}

Screw<float> Drag::against(const Screw<float>& motion) const {
    const Profile& profile = *swimmer_.profile;
    const float scale = swimmer_.scale;
    const Vec3 velocity = motion.linear + cross(motion.angular, arm_);
    const Vec3 v = transposed(axes_) * velocity, w = transposed(axes_) * (motion.angular * scale);
    float out[6] = {};
    const float in[6] = {v.x, v.y, v.z, w.x, w.y, w.z};
    for (std::size_t k = 0; k < 6; ++k)
        for (std::size_t i = 0; i < 6; ++i) out[i] += profile.resistance[k][i] * in[k];

    const Vec3 force = axes_ * (Vec3{out[0], out[1], out[2]} * pressure_) + velocity * glide_ +
                       up_ * (dot(up_, velocity) * (heave_ - glide_));
    const Vec3 torque = axes_ * ((Vec3{out[3], out[4], out[5]} * pressure_ + profile.gyration * w * turn_) * scale);
    Screw<float> sum{force, torque + cross(arm_, force)};
    for (const Vane& vane : std::span(vanes_, vaneCount_))
        sum.add(vane.direction, vane.damping * dot(vane.direction, motion));
    return sum;
}

}  // namespace hazumi
