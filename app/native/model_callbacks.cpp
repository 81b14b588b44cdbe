#include "app/native/model_callbacks.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"

namespace ti::native {

ModelCallbacks::Reply ModelCallbacks::ask(std::string runRequest, const Control& control) {
    std::unique_lock lock(m_mutex);
    m_runRequest = std::move(runRequest);
    m_changed.notify_all();
    m_changed.wait(lock, control.stop, [this] { return m_reply.has_value(); });
    control.throwIfCancelled();
    Reply reply = std::exchange(m_reply, std::nullopt).value();
    if (reply.fields.contains("error"))
        reject("{}", printable(reply.fields["error"].get<std::string>()));
    return reply;
}

void ModelCallbacks::close() {
    const std::scoped_lock lock(m_mutex);
    m_closed = true;
    m_changed.notify_all();
}

std::optional<std::string> ModelCallbacks::next(std::chrono::milliseconds patience) {
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, patience, [this] { return m_runRequest || m_closed; });
    return std::exchange(m_runRequest, std::nullopt);
}

bool ModelCallbacks::isClosed() {
    const std::scoped_lock lock(m_mutex);
    return m_closed;
}

void ModelCallbacks::reply(const std::string& replyJson) {
    Reply reply{.fields = nlohmann::json::parse(replyJson)};
    for (const nlohmann::json& array : reply.fields.value("arrays", nlohmann::json::array())) {
        const auto shape = array.at("shape").get<Shape>();
        const auto* first = std::bit_cast<const float*>(array.at("address").get<std::uintptr_t>());
        reply.arrays.push_back(Tensor::ofFloats({first, first + elementCount(shape)}, shape));
    }
    const std::scoped_lock lock(m_mutex);
    m_reply = std::move(reply);
    m_changed.notify_all();
}

} // namespace ti::native
