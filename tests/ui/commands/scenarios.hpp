#pragma once

#include "tests/ui/support/driver.hpp"

#include <map>

namespace ti::test {

/// Runs a command in a new window, by its key or else from the palette, and asserts what the user then sees.
/// Keys are spelt out, so that changing one fails a test. The files are those of commands_fixtures.py.
using Scenario = void (*)(const Driver& ui, Fixtures& fixtures);
using Scenarios = std::map<ui::Command, Scenario>;

[[nodiscard]] Scenarios fileScenarios();
[[nodiscard]] Scenarios viewScenarios();
[[nodiscard]] Scenarios imageScenarios();
[[nodiscard]] Scenarios readingScenarios();
[[nodiscard]] Scenarios sampleScenarios();
[[nodiscard]] Scenarios reportScenarios();
[[nodiscard]] Scenarios compareScenarios();
[[nodiscard]] Scenarios modelScenarios();
[[nodiscard]] Scenarios traceScenarios();
[[nodiscard]] Scenarios layerScenarios();
[[nodiscard]] Scenarios auditScenarios();
[[nodiscard]] Scenarios contractScenarios();
[[nodiscard]] Scenarios helpScenarios();

} // namespace ti::test
