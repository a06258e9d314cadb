#include "dynamics/vehicles.hpp"

#include <utility>

#include "base/sort.hpp"

namespace hazumi {

std::span<const float> gearsOf(const Drivetrain& drivetrain) {
    static constexpr float usual[] = {3.5f, 2.2f, 1.5f, 1.1f, 0.85f};
    return drivetrain.gears.empty() ? std::span<const float>(usual) : drivetrain.gears;
}

const Vehicle* Vehicles::of(Index chassis) const {
    const auto found = std::ranges::lower_bound(records, chassis, {}, &Vehicle::chassis);
    return found != records.end() && found->chassis == chassis ? &*found : nullptr;
}

Vehicle* Vehicles::of(Index chassis) { return const_cast<Vehicle*>(std::as_const(*this).of(chassis)); }

Vehicle& Vehicles::set(Index chassis, const VehicleDef& def) {
    Vehicle* vehicle = of(chassis);
    if (vehicle == nullptr || vehicle->wheelCount() != def.wheels.size() || vehicle->def->kind != def.kind) {
        remove(chassis);
        vehicle = &*records.insert(std::ranges::lower_bound(records, chassis, {}, &Vehicle::chassis), Vehicle{});
        vehicle->chassis = chassis;
        vehicle->firstWheel = wheels.count();
        wheels.resize(wheels.size() + def.wheels.size());
    }
    vehicle->def = std::make_shared<const VehicleDef>(def);
    vehicle->input = def.input;
    vehicle->gear = std::min(vehicle->gear, static_cast<int>(gearsOf(def.drivetrain).size()));
    vehicle->tunedFor = {};
    return *vehicle;
}

void Vehicles::remove(Index chassis) {
    const Vehicle* vehicle = of(chassis);
    if (vehicle == nullptr) return;
    const Index first = vehicle->firstWheel, count = vehicle->wheelCount();
    const auto start = wheels.begin() + static_cast<std::ptrdiff_t>(first);
    wheels.erase(start, start + static_cast<std::ptrdiff_t>(count));
    records.erase(records.begin() + (vehicle - records.data()));
    for (Vehicle& other : records) other.firstWheel -= other.firstWheel > first ? count : 0;
    listStandings();
}

void Vehicles::forget(Index body) {
    remove(body);
    bool stoodOn = false;
    forEachTouching(body, [&](Index /*chassis*/) { stoodOn = true; });
    if (!stoodOn) return;
    for (Wheel& wheel : wheels)
        if (wheel.ground.body.index == body) wheel.ground = {};
    listStandings();
}

void Vehicles::listStandings() {
    standings.clear();
    for (const Vehicle& vehicle : records) {
        BodyId last;
        for (const Wheel& wheel : wheelsOf(vehicle)) {
            if (!wheel.ground.body || std::exchange(last, wheel.ground.body) == wheel.ground.body) continue;
            standings.emplace_back(vehicle.chassis, last.index);
            standings.emplace_back(last.index, vehicle.chassis);
        }
    }
    shellSort(std::span(standings), [](const Standing& a, const Standing& b) { return a < b; });
    standings.erase(std::unique(standings.begin(), standings.end()), standings.end());
}

}  // namespace hazumi
