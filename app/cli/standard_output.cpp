#include "app/cli/standard_output.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace ti::cli {

void flushOutput() {
    if (std::fflush(stdout) != 0)
        reject("the output cannot be written: {}", lowered(std::generic_category().message(errno)));
    // A write that failed earlier has dropped its bytes, and left only this flag.
    if (std::ferror(stdout) != 0)
        reject("the output cannot be written");
}

} // namespace ti::cli
