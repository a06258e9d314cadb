// A structure as its loads see it: rigid blocks, and bonds between them. It lies in the body's axes, in m.
//
// A bond is a bed of springs over the face that two blocks share. If the blocks part by d at the bond's centre and turn
// by a against each other, then at r from that centre the bed pulls with the stress
//
//     t = (d + a x r) / L
//
// where L is the distance between the blocks. All are of one material and only forces are wanted, so its modulus is
// taken as 1. Over the face that adds up to the force (A / L) d and the moment (J / L) a, with A the area and J its
// tensor of second moments. In a beam this is just the bending stress M y / I.
#pragma once

#include "fracture/skin.hpp"

namespace hazumi::fracture {

using Tensor = Symmetric3<double>;

/// A force and a moment, or a shift and a turn.
struct Wrench {
    Vec3d linear, angular;

    void add(const Wrench& other, double times) {
        linear += other.linear * times;
        angular += other.angular * times;
    }
};

/// |r|^2 1 - r r^T: the inertia of a unit mass at r.
Tensor inertiaAt(const Vec3d& r);
/// Zero if it has no inverse.
Tensor inverted(const Tensor& tensor);

struct Bond {
    Index a = none, b = none;  // blocks; b is `none` for the ground
    Vec3 normal{};             // out of a
    std::vector<Vec3> corners{};
};

struct Framework {
    struct Block {
        Bulk bulk;
        double spread = 0;  // m^2: about its moment of inertia over its mass
        // The inverse of its stiffness with all others held still, for shifting and for turning.
        double yield = 0;
        Tensor turnYield;
        Index cluster = 0;  // the smallest that holds it
    };

    /// Neighbouring blocks, taken as one. The first holds all.
    struct Cluster {
        Index parent = 0;
        Vec3d center{};  // m; it turns about this
        double yield = 0;
        Tensor turnYield{};
    };

    struct Spring {
        Index a, b;
        Vec3d center, armA, armB;  // m; the arms are from each block's centre
        double length;             // L
        double stiffness;          // A / L
        Tensor turnStiffness;      // J / L
    };

    /// The bonds must name blocks of the shape.
    Framework(const GeometryKey& key, const Geometry& solid, double scale, std::vector<Bond> given);
    /// The same blocks with other bonds.
    Framework(const Framework& other, std::vector<Bond> given);

    std::vector<Index> blockOfPart;
    std::vector<Block> blocks;  // one of sensors alone has no volume
    std::vector<Cluster> clusters;
    std::vector<Bond> bonds;
    std::vector<Spring> springs;  // for each bond
    double volume = 0;            // m^3
    double leastArea = infinity;  // m^2, of any bond

private:
    void addSprings();
};

}  // namespace hazumi::fracture
