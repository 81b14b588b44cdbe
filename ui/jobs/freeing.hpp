#pragma once

#include <QThreadPool>

#include <memory>

namespace ti::ui {

/// A large result takes a while to free, so the last owner of the returned pointer leaves that to another thread.
template <class Value>
[[nodiscard]] std::shared_ptr<Value> freedInBackground(std::shared_ptr<Value> value) {
    Value* address = value.get();
    return {address, [owner = std::move(value)](Value*) mutable {
                if (QThreadPool* pool = QThreadPool::globalInstance())
                    pool->start([last = std::move(owner)] {});
            }};
}

} // namespace ti::ui
