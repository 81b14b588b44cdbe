#pragma once

#include <string_view>
#include <utility>

namespace ti {

/// Owns a file descriptor. A negative number stands for none, which is how `open` reports a failure.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor() { close(); }

    [[nodiscard]] bool isOpen() const { return m_number >= 0; }
    [[nodiscard]] int number() const { return m_number; }
    /// False if that fails, which is how NFS reports a full disk.
    bool close();

private:
    int m_number;
};

/// Throws `errno` as a `std::system_error`.
[[noreturn]] void throwLastError();

/// Both throw `std::system_error`.
void writeAll(int descriptor, std::string_view bytes);
void writeToStandardOutput(std::string_view bytes);

} // namespace ti
