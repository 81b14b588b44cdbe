#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace ti {

/// An input that cannot be read, or a call that is wrong. A bad tensor is a finding, never an exception.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> cause, Args&&... args) {
    throw InputError(fmt::format(cause, std::forward<Args>(args)...));
}

/// Runs `work` and puts `name` before the cause of any failure, so that parsers need not know the file's name.
template <class Work>
auto naming(const std::string& name, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const InputError& error) {
        reject("{}: {}", name, error.what());
    } catch (const std::bad_alloc&) {
        reject("{}: not enough memory", name);
    }
}

} // namespace ti
