// Times 500 cars on a height field in Hazumi and in Jolt, and 2,000 bodies afloat and on a floor in Hazumi. One thread.

#include <cmath>
#include <cstdio>
#include <ctime>
#include <hazumi/hazumi.hpp>
#include <vector>

#include "jolt_setup.hpp"
// These come after it.
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace {

constexpr int cars = 500, samples = 512, steps = 600;
constexpr float spacing = 2, half = (samples - 1) * spacing / 2, throttle = 0.3f, steering = 0.8f;

float heightAt(float x, float z) { return 2 * std::sin(x / 23) * std::cos(z / 31); }

std::vector<float> heights() {
    std::vector<float> all;
    for (int row = 0; row < samples; ++row)
        for (int column = 0; column < samples; ++column)
            all.push_back(heightAt(column * spacing - half, row * spacing - half));
    return all;
}

hazumi::Vec3 startOf(int car) {
    const float x = car % 23 * 36.0f - 400, z = car / 23 * 36.0f - 400;
    return {x, heightAt(x, z) + 1, z};
}

hazumi::Vec3 hubOf(int wheel) { return {wheel % 2 ? -0.8f : 0.8f, -0.3f, wheel < 2 ? 1.3f : -1.3f}; }

/// In ms of processor time for each step, after a second of settling.
template <class Step>
double timeOf(const Step& step) {
    for (int i = 0; i < 60; ++i) step();
    const std::clock_t start = std::clock();
    for (int i = 0; i < steps; ++i) step();
    return 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC / steps;
}

void report(const char* engine, double time, double speeds) {
    std::printf("| 500 cars, %s | %.2f | a mean speed of %.1f m/s at the end |\n", engine, time, speeds / cars);
}

void driveHazumi() {
    using namespace hazumi;
    World world;
    world.addBody({.shape = HeightField{samples, samples, heights(), spacing}, .motion = Motion::Fixed});
    VehicleDef def{.input = {throttle, steering}};
    for (int wheel = 0; wheel < 4; ++wheel) def.wheels.push_back({hubOf(wheel)});
    for (int car = 0; car < cars; ++car) {
        const auto [x, y, z] = startOf(car);
        world.setVehicle(*world.addBody({.shape = Box{{1.7f, 0.5f, 4}}, .position = {x, y, z}, .mass = 1200}), def);
    }
    const double time = timeOf([&] { world.step(); });
    double speeds = 0;
    for (const BodyId car : world.vehicles()) speeds += std::abs(world.vehicleState(car)->speed);
    report("Hazumi", time, speeds);
}

JPH::VehicleConstraintSettings joltCar() {
    JPH::VehicleConstraintSettings settings;
    for (int index = 0; index < 4; ++index) {
        auto* wheel = new JPH::WheelSettingsWV;
        wheel->mPosition = JPH::Vec3(hubOf(index).x, 0.05f, hubOf(index).z);
        wheel->mRadius = 0.33f;
        wheel->mWidth = 0.2f;
        wheel->mMaxSteerAngle = index < 2 ? 0.6f : 0;
        settings.mWheels.push_back(wheel);
    }
    auto* controller = new JPH::WheeledVehicleControllerSettings;
    controller->mDifferentials.resize(2);
    settings.mAntiRollBars.resize(2);
    for (int axle = 0; axle < 2; ++axle) {
        controller->mDifferentials[axle].mLeftWheel = settings.mAntiRollBars[axle].mLeftWheel = 2 * axle;
        controller->mDifferentials[axle].mRightWheel = settings.mAntiRollBars[axle].mRightWheel = 2 * axle + 1;
        controller->mDifferentials[axle].mEngineTorqueRatio = 0.5f;
    }
    settings.mController = controller;
    return settings;
}

void driveJolt(const char* name, const JPH::RefConst<JPH::VehicleCollisionTester>& tester) {
    Layers layers;
    JPH::PhysicsSystem system;
    system.Init(1024, 0, 8192, 8192, layers, layers, layers);
    JPH::BodyInterface& bodies = system.GetBodyInterface();
    const std::vector<float> all = heights();
    const JPH::HeightFieldShapeSettings field(all.data(), JPH::Vec3(-half, 0, -half), JPH::Vec3(spacing, 1, spacing),
                                              samples);
    JPH::BodyCreationSettings ground(field.Create().Get(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                     JPH::EMotionType::Static, 0);
    ground.mFriction = 1;
    bodies.CreateAndAddBody(ground, JPH::EActivation::DontActivate);

    const JPH::ShapeRefC box = new JPH::BoxShape(JPH::Vec3(0.85f, 0.25f, 2));
    std::vector<JPH::Body*> chassis;
    for (int car = 0; car < cars; ++car) {
        const auto [x, y, z] = startOf(car);
        JPH::BodyCreationSettings settings(box, JPH::RVec3(x, y, z), JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic,
                                           1);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = 1200;
        chassis.push_back(bodies.CreateBody(settings));
        bodies.AddBody(chassis.back()->GetID(), JPH::EActivation::Activate);
        auto* vehicle = new JPH::VehicleConstraint(*chassis.back(), joltCar());
        vehicle->SetVehicleCollisionTester(tester);
        static_cast<JPH::WheeledVehicleController*>(vehicle->GetController())->SetDriverInput(throttle, steering, 0, 0);
        system.AddConstraint(vehicle);
        system.AddStepListener(vehicle);
    }
    system.OptimizeBroadPhase();
    JPH::TempAllocatorImpl memory(64 << 20);
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    const double time = timeOf([&] { system.Update(1.0f / 60, 1, &memory, &jobs); });
    double speeds = 0;
    for (const JPH::Body* body : chassis) speeds += body->GetLinearVelocity().Length();
    report(name, time, speeds);
}

void layOut(bool afloat) {
    using namespace hazumi;
    World world;
    world.setSettings({.sleep = false});
    world.addBody({.shape = Box{{200, 20, 200}, {0, -10, 0}},
                   .motion = Motion::Fixed,
                   .fluid = afloat ? std::optional(Fluid{}) : std::nullopt});
    const Shape shapes[] = {Box{{1, 0.6f, 1}}, Sphere{0.4f}, Prism{6, 0.5f, 0.6f}, Cylinder{0.5f, 0.6f}};
    for (int i = 0; i < 2000; ++i)
        world.addBody(
            {.shape = shapes[i % 4], .position = {i % 45 * 2.0 - 45, 0.45, i / 45 * 2.0 - 45}, .density = 500});
    std::printf("| 2,000 bodies %s | %.2f | all awake |\n", afloat ? "afloat" : "on a floor",
                timeOf([&] { world.step(); }));
}

}  // namespace

int main() {
    const JoltLibrary library;
    std::puts("| scene | ms a step | |\n| --- | --- | --- |");
    driveHazumi();
    driveJolt("Jolt, wheels cast as cylinders", new JPH::VehicleCollisionTesterCastCylinder(1));
    driveJolt("Jolt, wheels cast as rays", new JPH::VehicleCollisionTesterRay(1));
    layOut(false);
    layOut(true);
}
