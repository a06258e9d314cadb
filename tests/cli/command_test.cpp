// Runs the built command in a folder of its own.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "scene/helpers.hpp"

namespace hazumi {
namespace {

namespace fs = std::filesystem;

class Command : public testing::Test {
protected:
    void SetUp() override {
        std::string pattern = (fs::temp_directory_path() / "hazumi-test-XXXXXX").string();
        ASSERT_NE(mkdtemp(pattern.data()), nullptr);
        folder = pattern;
        write("a.json", R"({"world": {"gravity": [0, -8, 0], "deltaTime": 0.125}, "objects": [
            {"name": "floor", "initPos": [0, -20, 0], "physics": {"fixed": true, "shape": {"type": "plane"}}},
            {"name": "sign"},
            {"name": "ball", "arg": "sphere", "initPos": [0.1, 0, 0], "physics": {"reflectCoef": 1}}]})");
    }
    void TearDown() override { fs::remove_all(folder); }

    void write(const std::string& name, const std::string& text) const { std::ofstream(folder / name) << text; }
    [[nodiscard]] std::string read(const std::string& name) const { return fileText((folder / name).string()); }
    [[nodiscard]] std::ptrdiff_t fileCount() const { return std::distance(fs::directory_iterator(folder), {}); }

    /// Gives the exit status. The shell runs `before` first.
    int hazumi(const std::string& arguments, const std::string& before = "") {
        const std::string line =
            "cd '" + folder.string() + "'; " + before + " exec '" HAZUMI_COMMAND "' >out 2>err " + arguments;
        const int status = std::system(line.c_str());
        out = read("out");
        err = read("err");
        fs::remove(folder / "out");
        fs::remove(folder / "err");
        return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }

    [[nodiscard]] std::string hash() const { return out.substr(out.find("\"hash\"")); }
    [[nodiscard]] std::string firstColumn(const std::string& name) const {
        std::istringstream rows(read(name));
        std::string cells;
        for (std::string row; std::getline(rows, row);) cells += row.substr(0, row.find(',')) + ' ';
        return cells;
    }

    fs::path folder;
    std::string out, err;
};

TEST_F(Command, WritesARowForEachMovingBodyAtTheChosenSteps) {
    ASSERT_EQ(hazumi("run a.json --seconds 1 --out run.csv --every 3"), 0) << err;
    EXPECT_EQ(firstColumn("run.csv"), "step 0 3 6 8 ");
    const std::string csv = read("run.csv");
    EXPECT_TRUE(csv.starts_with(
        "step,time,name,px,py,pz,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n0,0,ball,0.1,0,0,0,0,0,1,0,0,0,0,0,0\n"));
    EXPECT_TRUE(mentions(csv, "\n8,1,ball,0.1,-4"));          // g t^2 / 2 is 4 m
    EXPECT_TRUE(csv.ends_with(",0,0,0,0,1,0,-8,0,0,0,0\n"));  // and g t is 8 m/s
    EXPECT_TRUE(mentions(out, "8 steps"));
    EXPECT_EQ(err, "");
}

TEST_F(Command, PrintsOneJsonObjectWithTheSameHashOnAnyHost) {
    ASSERT_EQ(hazumi("run a.json --json --threads 2"), 0) << err;
    for (const char* part : {"{\"steps\":600,", "\"bodies\":1,", "\"threads\":2,", "\"stepMs\":{\"mean\":", "\"p99\":"})
        EXPECT_TRUE(mentions(out, part));
    const std::string first = hash();
    ASSERT_EQ(hazumi("run a.json --json --threads 1 --instruction-set scalar --steps 0600"), 0) << err;
    EXPECT_TRUE(mentions(out, "\"instructionSet\":\"scalar\""));
    EXPECT_EQ(hash(), first);
}

TEST_F(Command, NamesStayTextInASpreadsheet) {
    write("場面.JSON", R"([{"name": "=1+1", "physics": {}}, {"name": "a,\"b\"", "physics": {}},
                           {"name": "玉", "physics": {}}, {"name": "＝2", "physics": {}}])");
    ASSERT_EQ(hazumi("run 場面.JSON --steps 0 --out 結果.CSV"), 0) << err;
    for (const char* cell : {",\"'=1+1\",", R"(,"a,""b""",)", ",玉,", "'＝2"})
        EXPECT_TRUE(mentions(read("結果.CSV"), cell));
}

TEST_F(Command, AWrongCallExitsWith2) {
    for (const char* call :
         {"", "fly", "run", "check", "run a.json --fast", "run a.json --steps -1", "run a.json --steps 1.5",
          "run a.json --steps 1 --seconds 1", "run a.json --seconds nan", "run a.json --threads 0",
          "run a.json --every 2", "run a.json --out x.csv --every 0", "run a.json --out ./a.json",
          "run a.json --out x --save-state x", "run a.json --instruction-set mmx", "run a.json --out b.json"}) {
        EXPECT_EQ(hazumi(call), 2) << call;
        EXPECT_TRUE(out.empty() && !err.empty()) << call;
    }
    EXPECT_EQ(fileCount(), 1);
    EXPECT_EQ(hazumi("run --help"), 0);
}

TEST_F(Command, ABadSceneExitsWith1AndLeavesTheOldOutput) {
    write("bad.json", "[\n{\"name\": \"lake\", \"physics\": {\"shape\": {\"type\": \"plane\"}}}]");
    write("run.csv", "old");
    EXPECT_EQ(hazumi("run bad.json --out run.csv"), 1);
    EXPECT_TRUE(mentions(err, "bad.json:2:1: error: \"lake\" (objects[0])"));
    EXPECT_EQ(read("run.csv"), "old");
    EXPECT_EQ(hazumi("check missing.json a.json"), 1);
    EXPECT_TRUE(mentions(err, "missing.json: error"));
    EXPECT_TRUE(mentions(out, "a.json: ok"));
}

TEST_F(Command, AFailedWriteIsAnErrorAndLeavesTheOldFile) {
    write("run.csv", "old");
    EXPECT_EQ(hazumi("run a.json --out run.csv --save-state a.state", "ulimit -f 8;"), 1);
    EXPECT_TRUE(mentions(err, "run.csv: error: cannot write"));
    EXPECT_EQ(hazumi("run a.json --out run.csv --save-state nowhere/a.state"), 1);
    EXPECT_EQ(read("run.csv"), "old");
    EXPECT_EQ(fileCount(), 2);
}

TEST_F(Command, AnInterruptedRunLeavesTheOldFile) {
    write("a.state", "old");
    const char* stopOnceWriting =
        "(while kill -0 $$; do [ -e .hazumi-*.tmp ] && kill $$ && break; sleep 0.02; done) 2>/dev/null &";
    EXPECT_EQ(hazumi("run a.json --steps 1e8 --save-state a.state", stopOnceWriting), 128 + SIGTERM);
    EXPECT_EQ(read("a.state"), "old");
    EXPECT_EQ(fileCount(), 2);
}

TEST_F(Command, CheckWarnsOfManyBodiesOnOneSpot) {
    for (const int apart : {0, 2}) {
        std::string objects;
        for (int i = 0; i < 40; ++i)
            objects += (i == 0 ? "" : ",") +
                       (R"({"arg": "sphere", "physics": {}, "initPos": [0, 0, )" + std::to_string(apart * i) + "]}");
        write("heap.json", R"({"objects": [)" + objects + "]}");
        EXPECT_EQ(hazumi("check heap.json"), 0);
        EXPECT_EQ(err.find("40 bodies start inside each other") != std::string::npos, apart == 0) << err;
    }
}

TEST_F(Command, WritesThroughALink) {
    fs::create_symlink("real.csv", folder / "link.csv");
    ASSERT_EQ(hazumi("run a.json --steps 1 --out link.csv"), 0) << err;
    EXPECT_EQ(firstColumn("real.csv"), "step 0 1 ");
}

TEST_F(Command, ASavedStateGoesOnBitForBit) {
    ASSERT_EQ(hazumi("run a.json --steps 50 --json"), 0) << err;
    const std::string unbroken = hash();
    ASSERT_EQ(hazumi("run a.json --steps 25 --save-state a.state"), 0) << err;
    ASSERT_EQ(hazumi("run a.json --steps 25 --load-state a.state --json --out run.csv --every 20"), 0) << err;
    EXPECT_EQ(hash(), unbroken);
    EXPECT_EQ(firstColumn("run.csv"), "step 25 40 50 ");

    write("other.json", "[]");
    EXPECT_EQ(hazumi("run other.json --load-state a.state"), 1);
    write("cut.state", read("a.state").substr(0, 100));
    EXPECT_EQ(hazumi("run a.json --load-state cut.state"), 1);
    EXPECT_TRUE(mentions(err, "cut.state: error"));
}

}  // namespace
}  // namespace hazumi
