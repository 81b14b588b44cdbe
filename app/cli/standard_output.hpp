#pragma once

namespace ti::cli {

/// Rejects the call if anything that was printed so far could not be written.
void flushOutput();

} // namespace ti::cli
