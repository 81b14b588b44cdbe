#pragma once

#include "core/trace/recording.hpp"

#include <QString>

namespace ti::ui {

/// The command as a shell would take it, to be shown.
[[nodiscard]] QString commandText(const Launch& launch);
/// Runs the script under the tracer, and gives the trace's bytes. It waits, so it belongs on a worker. Cancelling ends
/// the script.
[[nodiscard]] Bytes traceOfNewRun(const Launch& launch, const Control& control);

} // namespace ti::ui
