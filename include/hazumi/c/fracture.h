// Things that break: how one is described, and what it leaves. docs/fracture.md has the guide.
#pragma once

#include "hazumi/c/types.h"

typedef uint32_t HazumiFracturePattern;
enum {
    HAZUMI_FRACTURE_PATTERN_CHUNKS,     ///< as of pottery or stone
    HAZUMI_FRACTURE_PATTERN_SHARDS,     ///< wedges and rings around the blow, as of a pane
    HAZUMI_FRACTURE_PATTERN_SPLINTERS,  ///< long pieces along the grain
    HAZUMI_FRACTURE_PATTERN_PARTS,      ///< the parts of its compound, as an artist made them
};

/// What the joins between a structure's parts can bear. The defaults are about those of good mortar.
typedef struct HazumiBonds {
    float tension;      ///< Pa; by default 1e6
    float compression;  ///< Pa; by default 2e7
    float shear;        ///< Pa; by default 1e6. Friction adds 0.6 of the pressure to it
    /// Pairs of parts, one after another, whose bond has failed; by default none. A part paired with itself has left
    /// the ground.
    HazumiIndexList cracks;
    HazumiReserved reserved;
} HazumiBonds;

HAZUMI_OPTIONAL(HazumiOptionalBonds, HazumiBonds);

/// By default a body breaks like pottery, whatever its size and mass.
typedef struct HazumiBreakable {
    int32_t pieces;                 ///< about how many one break makes; by default 12
    float speed;                    ///< m/s at which a hard floor breaks it; by default 4
    HazumiOptionalFloat strength;   ///< Pa of load that crush it; by default its density times 8,000 m^2/s^2
    HazumiFracturePattern pattern;  ///< by default chunks
    HazumiOptionalVec3 grain;       ///< of splinters, in the body's axes; by default its longest way
    int32_t depth;                  ///< how often it breaks: with 2, its pieces can break once more. By default 1
    float minSize;                  ///< m; it makes fewer pieces rather than ones that are narrower. By default 0
    float lifetime;                 ///< s after which its pieces are removed; by default INFINITY
    HazumiOptionalBonds bonds;      ///< makes its compound a structure, whose parts are bonded where they touch
    HazumiReserved reserved;
} HazumiBreakable;

HAZUMI_POINTER(HazumiOptionalBreakable, HazumiBreakable);

/// A body broke, and is gone.
typedef struct HazumiFracture {
    HazumiBodyId body;
    HazumiBodyIdList pieces;
    HazumiBodyId other;    ///< what struck it; null for a load or a call
    HazumiPosition point;  ///< m
    HazumiVec3 impulse;    ///< N s that it took from the blow before it gave way
    uint64_t userData;     ///< its own, which its pieces have too
    HazumiReserved reserved;
} HazumiFracture;

/// A piece of something that broke. It was born with its origin at its centre of mass, and its axes along the whole's.
typedef struct HazumiDebris {
    HazumiBodyId body;
    HazumiBodyId origin;  ///< the body that the game made, however often it has broken since
    uint32_t number;      ///< counts the pieces of that origin from 0, in the order of their births
    HazumiVec3 offset;    ///< m; where its origin lay in the axes of `origin`, scaled
    uint64_t shapeHash;   ///< tells it from another piece that gets the same id after a rollback
    HazumiReserved reserved;
} HazumiDebris;

/// A flat face of a piece, in the piece's axes.
typedef struct HazumiDebrisFace {
    HazumiVec3List corners;  ///< counter-clockwise from outside
    HazumiVec3 normal;
    uint32_t hull;  ///< which of the piece's convex hulls it bounds
    bool fresh;     ///< it lay inside the whole
    HazumiReserved reserved;
} HazumiDebrisFace;

HAZUMI_LIST(HazumiFractureList, HazumiFracture);
HAZUMI_LIST(HazumiDebrisList, HazumiDebris);
HAZUMI_LIST(HazumiDebrisFaceList, HazumiDebrisFace);

HAZUMI_API HazumiBonds hazumiDefaultBonds(void);
HAZUMI_API HazumiBreakable hazumiDefaultBreakable(void);
