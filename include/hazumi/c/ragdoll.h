// Ragdolls: bodies and joints that are made from a skeleton, and that can follow its animation.
#pragma once

#include "hazumi/c/shape.h"

/// The part of a figure that begins at a bone. It decides the part's shape, mass, limits and strength.
typedef uint32_t HazumiBoneRole;
enum {
    HAZUMI_BONE_ROLE_AUTO,  ///< told from its name and its place in the skeleton
    HAZUMI_BONE_ROLE_NONE,  ///< it gets no body, and rides on its parent's
    HAZUMI_BONE_ROLE_PELVIS,
    HAZUMI_BONE_ROLE_SPINE,
    HAZUMI_BONE_ROLE_HEAD,
    HAZUMI_BONE_ROLE_UPPER_ARM,
    HAZUMI_BONE_ROLE_FOREARM,
    HAZUMI_BONE_ROLE_HAND,
    HAZUMI_BONE_ROLE_THIGH,
    HAZUMI_BONE_ROLE_SHIN,
    HAZUMI_BONE_ROLE_FOOT,
    HAZUMI_BONE_ROLE_LIMB,  ///< any other, such as a tail: a capsule that bends alike in all directions
};

typedef struct HazumiBone {
    const char* name;            ///< by default none
    HazumiOptionalIndex parent;  ///< the index of an earlier bone; by default none
    HazumiPose pose;             ///< in the world; a humanoid stands at rest, as in a T or an A
    HazumiBoneRole role;         ///< by default auto
    HazumiOptionalFloat radius;  ///< m; by default from its role and the figure's size
    HazumiReserved reserved;
} HazumiBone;

HAZUMI_LIST(HazumiBoneList, HazumiBone);

typedef struct HazumiRagdollDef {
    HazumiBoneList bones;
    HazumiOptionalFloat mass;    ///< kg in all; by default from its size, which gives a human of 1.75 m about 70
    HazumiOptionalVec3 forward;  ///< the way that it faces; by default from bones named left and right, or else +z
    HazumiMaterial material;
    HazumiFilter filter;
    uint64_t userData;  ///< of each of its bodies and joints; by default 0
    HazumiReserved reserved;
} HazumiRagdollDef;

typedef struct HazumiRagdollBone {
    HazumiBodyId body;  ///< its own, whose origin and axes are the bone's; or the one that it rides on
    /// Joins the body to its parent's, or the root's to the animation; null if the bone only rides.
    HazumiJointId joint;
    HazumiPose offset;  ///< of the bone in `body`
    float maxTorque;    ///< N m of its joint's drive, at a strength of 1
    HazumiReserved reserved;
} HazumiRagdollBone;

HAZUMI_LIST(HazumiRagdollBoneList, HazumiRagdollBone);

/// What a skeleton became in a world, index for index. It is a plain value: all state is in its bodies and joints.
typedef struct HazumiRagdoll {
    HazumiRagdollBoneList bones;
    HazumiReserved reserved;
} HazumiRagdoll;

HAZUMI_LIST(HazumiPoseList, HazumiPose);

HAZUMI_API HazumiBone hazumiDefaultBone(void);
HAZUMI_API HazumiRagdollDef hazumiDefaultRagdollDef(void);
