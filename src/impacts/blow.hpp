// A blow: an instant in which bodies exchange impulses and do not move.
//
// It follows Poisson's hypothesis. First find the impulses that stop all approach, with friction and with the joints
// holding. Then demand of each point 1 + e times its impulse, where e is its restitution, and solve again. For a
// single point with a closing speed u, at the arms r and with the normal n, that is
//
//     impulse = (1 + e) u / (1/m1 + 1/m2 + (r1 x n) . I1^-1 (r1 x n) + (r2 x n) . I2^-1 (r2 x n))
//
// All is in doubles: a coin under a crate gets two impulses that differ by a part in ten thousand.
#pragma once

#include "base/array.hpp"
#include "dynamics/body.hpp"
#include "impacts/coulomb_point.hpp"
#include "solver/joints/rating.hpp"

namespace hazumi {

class Blow {
public:
    struct Participant {
        Index body;
        InverseMass<float> inverseMass;
        Screw<double> before, velocity;
        Screw<double> previous{};  // see `accelerate`
    };

    /// A touching point. The arms are from each participant's centre of mass, and the normal points from a to b.
    struct Touch {
        Index a, b;
        Vec3 normal, armA, armB;
        Vec3 surfaceVelocity;  // m/s, of a conveyor
        float restitution, staticFriction, dynamicFriction;
    };

    /// A joint holds with the rows that are rigid at that instant. Its impulses act on a, at the end of `armA`.
    struct Hold {
        Index joint, a, b;
        Vec3 armA, armB;
        Rating<float> rating;
        Screw<float> spent;  // in earlier blows
        Index firstRow = 0, endRow = 0;
        bool yielded = false;  // it has reached its rating
    };

    explicit Blow(Memory memory) : bodies(memory), holds(memory), points_(memory), rows_(memory) {}

    void clear();
    void addPoint(const Touch& touch);
    void addHold(const Hold& hold);
    /// Adds to the latest hold a row that allows no change of its speed, with an impulse from `least` to `most`.
    void addHoldRow(const Screw<float>& direction, float least, float most);

    /// Stops all approach, to within `tolerance` m/s. It may be called again once more has been added.
    void solve(float tolerance);
    /// Adds the rebound, if it `bounces`, and sees that no energy was made.
    void restitute(bool bounces, float tolerance);

    [[nodiscard]] Index pointCount() const { return points_.count(); }
    /// In N s along a direction, over the first `count` points.
    [[nodiscard]] float impulseAlong(const Vec3& direction, Index count) const;
    [[nodiscard]] Screw<float> impulseOf(const Hold& hold) const;

    Array<Participant> bodies;
    Array<Hold> holds;

private:
    /// One row of a joint's Jacobian J. Its speed is J v, and an impulse P along it changes v by M^-1 J^T P.
    struct Row {
        Index a, b;
        Screw<double> jacobianA, jacobianB;
        Screw<double> responseA, responseB;  // M^-1 J^T
        double mass = 0;                     // 1 / (J M^-1 J^T)
        double target = 0;                   // speed
        double least = 0, most = 0;          // impulse
        double impulse = 0, previous = 0;
    };

    struct Point {
        Index a, b;
        Vec3d armA, armB;
        Matrix3<double> axes;  // in which the rest is given
        CoulombPoint law;
        Vec3d target;  // m/s of b against a, on a conveyor
        float restitution;
        double least = 0;  // N s along the normal
        Vec3d impulse{}, previous{};
    };

    /// What a sweep had to mend.
    struct Progress {
        double agreement = 0;  // J; negative if it turned back from the way that the sweeps were going
        double fastest = 0;    // m^2/s^2: the square of a speed
    };

    Row& addRow(Index a, Index b, const Screw<double>& jacobianA, const Screw<double>& jacobianB);
    [[nodiscard]] double speedOf(const Row& row) const;
    [[nodiscard]] double speedBefore(const Row& row) const;
    static double coupling(const Row& first, const Row& second);
    void setImpulse(Row& row, double impulse);
    [[nodiscard]] Vec3d velocityOf(const Point& point, Screw<double> Participant::* velocity) const;
    void setImpulse(Point& point, const Vec3d& impulse);

    void sweep(Point& point, Progress& progress);
    void sweep(Hold& hold, Progress& progress);
    void settleAlone(Point& point, float tolerance);
    void accelerate(double share);
    void forbidGain();

    Array<Point> points_;
    Array<Row> rows_;
    Index work_ = 0;  // rows swept so far; a point has three
};

}  // namespace hazumi
