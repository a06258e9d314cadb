// Shapes and surfaces. Lengths are in m, before the body's scale. Each `offset` is by default the origin.
#pragma once

#include "hazumi/c/types.h"

/// How two surfaces' coefficients become one. Where their modes differ, the first of average, minimum, maximum and
/// multiply wins. Unset gives way to the other surface's mode, and two unset modes average.
typedef uint32_t HazumiCombine;
enum {
    HAZUMI_COMBINE_UNSET,
    HAZUMI_COMBINE_AVERAGE,
    HAZUMI_COMBINE_MINIMUM,
    HAZUMI_COMBINE_MAXIMUM,
    HAZUMI_COMBINE_MULTIPLY,
};

typedef struct HazumiMaterial {
    float restitution;                 ///< parting speed over closing speed; by default 0
    float staticFriction;              ///< Coulomb coefficient while stuck; by default 0.5
    float dynamicFriction;             ///< Coulomb coefficient while sliding; by default 0.5
    float rollingResistance;           ///< m, the torque against rolling over the normal force; by default 0
    HazumiCombine frictionCombine;     ///< for both frictions and rolling resistance; by default unset
    HazumiCombine restitutionCombine;  ///< by default unset
    // Added since the first release
    uint32_t id;        ///< the game's own number for it, such as one for gravel; by default 0
    uint64_t userData;  ///< the game's own, of the part, faces or cells that have it; by default 0
    HazumiReserved16 reserved;
} HazumiMaterial;

/// 64 layers, one to a bit. Two things meet only if each is in a layer of the other's mask.
typedef struct HazumiFilter {
    uint64_t layers;  ///< by default 1
    uint64_t mask;    ///< by default all
} HazumiFilter;

HAZUMI_OPTIONAL(HazumiOptionalMaterial, HazumiMaterial);
HAZUMI_OPTIONAL(HazumiOptionalFilter, HazumiFilter);
HAZUMI_LIST(HazumiMaterialList, HazumiMaterial);

typedef struct HazumiSphere {
    float radius;       ///< by default 1
    HazumiVec3 offset;  ///< m, in the body
} HazumiSphere;

typedef struct HazumiBox {
    HazumiVec3 size;    ///< full edge lengths; by default 1 each
    HazumiVec3 offset;  ///< m, in the body
} HazumiBox;

/// The hull of two spheres on the y axis.
typedef struct HazumiCapsule {
    float radius;                   ///< by default 1
    float height;                   ///< between the spheres' centres; by default 1
    HazumiOptionalFloat topRadius;  ///< of the sphere at +y; by default `radius`
    HazumiVec3 offset;              ///< m, in the body
} HazumiCapsule;

/// A true cylinder along y, which may taper. One of its radii may be 0.
typedef struct HazumiCylinder {
    float radius;                   ///< by default 1
    float height;                   ///< by default 1
    HazumiOptionalFloat topRadius;  ///< at +y; by default `radius`
    HazumiVec3 offset;              ///< m, in the body
} HazumiCylinder;

/// Its tip is at +y, and its origin at half its height.
typedef struct HazumiCone {
    float radius;       ///< by default 1
    float height;       ///< by default 1
    HazumiVec3 offset;  ///< m, in the body
} HazumiCone;

/// Along y. Corner k is at the angle a = 2 pi k / sides, at (radius sin a, +-height / 2, radius cos a).
typedef struct HazumiPrism {
    int32_t sides;      ///< by default 6
    float radius;       ///< by default 1
    float height;       ///< by default 1
    HazumiVec3 offset;  ///< m, in the body
} HazumiPrism;

/// The convex hull of some points.
typedef struct HazumiHull {
    HazumiVec3List vertices;
    HazumiVec3 offset;  ///< m, in the body
} HazumiHull;

HAZUMI_LIST(HazumiHullList, HazumiHull);

/// A free shape, concave or not. A dynamic body takes it as a solid; any other collides with the faces themselves.
typedef struct HazumiMesh {
    HazumiVec3List vertices;
    HazumiIndexList indices;        ///< the corners of each face in turn, counter-clockwise from outside
    HazumiIndexList faceSizes;      ///< corners of each face; by default all are triangles
    HazumiMaterialList materials;   ///< by default the body's
    HazumiIndexList faceMaterials;  ///< an index into `materials` for each face; not for dynamic bodies
    float tolerance;                ///< how far the pieces may stand out, as a share of its size; by default 0.02
    HazumiHullList pieces;          ///< the result of `hazumiDecompose`; by default computed
    HazumiVec3 offset;              ///< m, in the body
} HazumiMesh;

/// The endless ground under y = 0. Not for dynamic bodies.
typedef struct HazumiPlane {
    HazumiVec3 offset;  ///< m, in the body
} HazumiPlane;

/// A grid of heights, centred on the origin in x and z. Not for dynamic bodies.
typedef struct HazumiHeightField {
    uint32_t columns;         ///< samples along x
    uint32_t rows;            ///< samples along z
    HazumiFloatList heights;  ///< row by row
    float spacing;            ///< between samples; by default 1
    HazumiVec3 offset;        ///< m, in the body
} HazumiHeightField;

/// A height field whose cells have materials, or are holes. Cells are numbered row by row, `columns - 1` to a row.
typedef struct HazumiTerrain {
    uint32_t columns;               ///< samples along x
    uint32_t rows;                  ///< samples along z
    HazumiFloatList heights;        ///< row by row
    float spacing;                  ///< between samples; by default 1
    HazumiMaterialList materials;   ///< by default the body's
    HazumiIndexList cellMaterials;  ///< an index into `materials` for each cell; by default all have the first
    HazumiIndexList holes;          ///< the cells that are left out; by default none
    HazumiVec3 offset;              ///< m, in the body
} HazumiTerrain;

/// A change to some of a height field or a terrain.
typedef struct HazumiTerrainEdit {
    uint32_t column, row;     ///< the first sample of a rectangle; by default 0
    uint32_t columns;         ///< its width in samples; by default 1
    HazumiFloatList heights;  ///< its new heights, row by row; by default none
    HazumiIndexList holes;    ///< cells to take out; by default none
    HazumiIndexList filled;   ///< cells to put back; by default none
    HazumiIndexList painted;  ///< cells to give `material`; by default none
    HazumiMaterial material;
    HazumiReserved reserved;
} HazumiTerrainEdit;

typedef struct HazumiPart HazumiPart;
HAZUMI_LIST(HazumiPartList, HazumiPart);

/// Several shapes as one. Hits and events number its parts depth first, counting only those that are no compound.
typedef struct HazumiCompound {
    HazumiPartList parts;
    HazumiVec3 offset;  ///< m, in the body
} HazumiCompound;

typedef uint32_t HazumiShapeType;
enum {
    HAZUMI_SHAPE_NONE,
    HAZUMI_SHAPE_SPHERE,
    HAZUMI_SHAPE_BOX,
    HAZUMI_SHAPE_CAPSULE,
    HAZUMI_SHAPE_CYLINDER,
    HAZUMI_SHAPE_CONE,
    HAZUMI_SHAPE_PRISM,
    HAZUMI_SHAPE_HULL,
    HAZUMI_SHAPE_MESH,
    HAZUMI_SHAPE_PLANE,
    HAZUMI_SHAPE_HEIGHT_FIELD,
    HAZUMI_SHAPE_COMPOUND,
    HAZUMI_SHAPE_OF_BODY,  ///< the shape that a body of the same world has now, shared and not copied
    HAZUMI_SHAPE_TERRAIN,
};

/// In C, a plain value with nothing to free.
typedef struct HazumiShape {
    HazumiShapeType type;  ///< names the member in use; by default none
    union {
        uint64_t reserved[16];
        HazumiSphere sphere;
        HazumiBox box;
        HazumiCapsule capsule;
        HazumiCylinder cylinder;
        HazumiCone cone;
        HazumiPrism prism;
        HazumiHull hull;
        HazumiMesh mesh;
        HazumiPlane plane;
        HazumiHeightField heightField;
        HazumiCompound compound;
        HazumiBodyId ofBody;
        HazumiTerrain terrain;
    };
} HazumiShape;

struct HazumiPart {
    HazumiShape shape;
    HazumiVec3 position;              ///< by default the compound's origin
    HazumiQuat rotation;              ///< by default none
    HazumiVec3 scale;                 ///< along the part's own axes; by default 1 each
    HazumiOptionalMaterial material;  ///< by default that of the part around it, or the body's
    HazumiOptionalFilter filter;      ///< likewise
    bool sensor;                      ///< reports what enters it, pushes nothing and has no mass; by default false
    HazumiReserved24 reserved;
    // Added since the first release
    bool dry;  ///< a sensor that also keeps fluids out, as the air in an open boat does; by default false
};

HAZUMI_API HazumiMaterial hazumiDefaultMaterial(void);
HAZUMI_API HazumiShape hazumiDefaultShape(HazumiShapeType type);
HAZUMI_API HazumiMesh hazumiDefaultMesh(void);
HAZUMI_API HazumiPart hazumiDefaultPart(void);
HAZUMI_API HazumiTerrainEdit hazumiDefaultTerrainEdit(void);

/// Convex pieces that stand for a solid mesh, within its `tolerance`: a value for its `pieces`.
HAZUMI_API HazumiStatus hazumiDecompose(const HazumiMesh* mesh, HazumiArena* arena, HazumiHullList* pieces);

/// Triangles for drawing.
typedef struct HazumiSurface {
    HazumiVec3List vertices;
    HazumiVec3List normals;   ///< one for each vertex: smooth where the shape is round
    HazumiIndexList indices;  ///< three for each triangle, counter-clockwise from outside
    HazumiReserved reserved;
} HazumiSurface;

/// The surface of any shape. A plane is drawn 1 km wide.
HAZUMI_API HazumiStatus hazumiTriangulate(const HazumiShape* shape, HazumiArena* arena, HazumiSurface* surface);
