#include "core/platform/descriptor.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace ti {

bool Descriptor::close() {
    return !isOpen() || ::close(std::exchange(m_number, -1)) == 0;
}

void throwLastError() {
    throw std::system_error(errno, std::generic_category());
}

void writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(written);
        else if (errno != EINTR)
            throwLastError();
    }
}

void writeToStandardOutput(std::string_view bytes) {
    writeAll(STDOUT_FILENO, bytes);
}

} // namespace ti
