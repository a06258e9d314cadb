// A small game in a window. The physics takes fixed steps, and each frame is drawn between the last two of them,
// so motion is smooth at any frame rate.
//
//   shove [FRAMES]    ends by itself after FRAMES frames
#include <GLFW/glfw3.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "drawing.hpp"
#include "game.hpp"

namespace {

bool isDown(GLFWwindow* window, int key) { return glfwGetKey(window, key) == GLFW_PRESS; }

Input readInput(GLFWwindow* window) {
    const auto axis = [&](int less, int more) {
        return static_cast<float>(isDown(window, more) - isDown(window, less));
    };
    return {.x = axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT),
            .z = axis(GLFW_KEY_UP, GLFW_KEY_DOWN),
            .jump = isDown(window, GLFW_KEY_SPACE)};
}

std::string score(const Game& game) {
    const std::string crates = game.cratesLeft() == 0 ? "You won" : std::to_string(game.cratesLeft()) + " crates left";
    return crates + ", " + std::to_string(game.falls()) + " falls";
}

void play(GLFWwindow* window, long frames) {
    Game game;
    hazumi::DebugGeometry debug;
    std::string shownScore;
    double lastTime = glfwGetTime();
    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); ++frame) {
        glfwPollEvents();
        if (isDown(window, GLFW_KEY_ESCAPE)) break;
        if (isDown(window, GLFW_KEY_R)) game = Game();

        const double time = glfwGetTime();
        game.update(readInput(window), time - lastTime);
        lastTime = time;

        int width = 0, height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        beginFrame(width, height);
        for (const Prop& prop : game.props()) drawProp(prop, *game.world().interpolatedPose(prop.body));
        if (isDown(window, GLFW_KEY_TAB)) {
            game.world().debugGeometry(debug);
            drawDebug(debug);
        }
        glfwSwapBuffers(window);

        if (score(game) != shownScore) {
            shownScore = score(game);
            glfwSetWindowTitle(window, ("Shove: " + shownScore).c_str());
        }
    }
    std::puts(score(game).c_str());
}

}  // namespace

int main(int argc, char** argv) {
    glfwSetErrorCallback([](int /*code*/, const char* message) { (void)std::fprintf(stderr, "%s\n", message); });
    if (!glfwInit()) return 1;
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow* window = glfwCreateWindow(960, 600, "Shove", nullptr, nullptr);
    if (window != nullptr) {
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
        std::puts("Push the crates off. Arrows walk, Space jumps, R starts again, and holding Tab shows the physics.");
        play(window, argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1);
    }
    glfwTerminate();
    return window != nullptr ? 0 : 1;
}
