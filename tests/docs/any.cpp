// Runs the code of a page that needs no surroundings.
#include <cstdio>
#include <hazumi/hazumi.hpp>

int main() {
#include "page.inc"
}
