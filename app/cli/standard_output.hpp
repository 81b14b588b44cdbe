#pragma once

namespace ti::cli {

/// Makes a reader that closes its pipe, as `head` does, end the program with status 2 and no message.
void exitOnClosedPipe();
/// Rejects the call if anything that was printed so far could not be written.
void flushOutput();

} // namespace ti::cli
