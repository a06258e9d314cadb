// Rollback netcode in small. Two players each run the whole game, and hear the other's input some frames late.
// Until then each guesses that it has not changed. When a guess was wrong, it goes back and plays those frames again.
// The balls break a stack of jars on the way, so a guess may break what the truth leaves whole.

#include <array>
#include <cinttypes>
#include <cstdio>
#include <hazumi/hazumi.hpp>
#include <vector>

namespace {

constexpr std::size_t frameCount = 300;
constexpr std::size_t lag = 6;  // frames

using Input = int;  // -1, 0 or 1: push left, not at all, or right

Input inputOf(std::size_t player, std::size_t frame) {
    return static_cast<Input>((frame / (17 + 12 * player) + player) % 3) - 1;
}

class Peer {
public:
    explicit Peer(std::size_t player) : player_(player) {
        world_.addBody({.shape = hazumi::Plane{}, .motion = hazumi::Motion::Fixed});
        const hazumi::Breakable jar{.pieces = 8, .speed = 1.5f};
        for (int i = 0; i < 5; ++i)
            world_.addBody({.shape = hazumi::Box{}, .position = {0, 0.5 + i, 0}, .breakable = jar});
        balls_ = {
            *world_.addBody({.shape = hazumi::Sphere{}, .position = {-2, 1, 0.3}, .velocity = {4, 0, 0}, .mass = 5}),
            *world_.addBody({.shape = hazumi::Sphere{}, .position = {2, 1, -0.3}, .velocity = {-3, 0, 0}, .mass = 5})};
    }

    void playFrame(Input own) {
        std::array<Input, 2> inputs{};
        inputs[player_] = own;
        inputs[1 - player_] = lastHeard_;
        inputs_.push_back(inputs);
        simulate(inputs_.size() - 1);
    }

    void hear(std::size_t frame, Input theirs) {
        lastHeard_ = theirs;
        if (inputs_[frame][1 - player_] == theirs) return;
        ++rollbacks;
        world_.restore(snapshots_[frame % snapshots_.size()]);
        for (; frame < inputs_.size(); ++frame) {
            inputs_[frame][1 - player_] = theirs;
            simulate(frame);
        }
    }

    [[nodiscard]] std::uint64_t hash() const { return world_.hash(); }
    [[nodiscard]] std::size_t pieces() const { return world_.debris().size(); }

    int rollbacks = 0;

private:
    void simulate(std::size_t frame) {
        world_.save(snapshots_[frame % snapshots_.size()]);
        for (std::size_t player = 0; player < 2; ++player)
            world_.applyForce(balls_[player], {60.0f * static_cast<float>(inputs_[frame][player]), 0, 0});
        world_.step();
    }

    std::size_t player_;
    hazumi::World world_;
    std::array<hazumi::BodyId, 2> balls_;
    std::array<hazumi::Snapshot, lag + 1> snapshots_;  // each from just before its frame
    std::vector<std::array<Input, 2>> inputs_;
    Input lastHeard_ = 0;
};

}  // namespace

int main() {
    std::array<Peer, 2> peers{Peer(0), Peer(1)};
    for (std::size_t frame = 0; frame < frameCount + lag; ++frame)
        for (std::size_t player = 0; player < 2; ++player) {
            if (frame < frameCount) peers[player].playFrame(inputOf(player, frame));
            if (frame >= lag) peers[player].hear(frame - lag, inputOf(1 - player, frame - lag));
        }

    for (const Peer& peer : peers)
        std::printf("%d rollbacks, %zu pieces, hash %016" PRIx64 "\n", peer.rollbacks, peer.pieces(), peer.hash());
    const bool agree = peers[0].hash() == peers[1].hash();
    std::puts(agree ? "The two worlds agree." : "The two worlds differ.");
    return agree && peers[0].rollbacks > 0 && peers[0].pieces() > 0 ? 0 : 1;
}
