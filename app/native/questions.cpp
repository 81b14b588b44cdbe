#include "app/native/questions.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"

namespace ti::native {

std::vector<Tensor> Questions::ask(std::string question, const Control& control) {
    std::unique_lock lock(m_mutex);
    m_question = std::move(question);
    m_changed.notify_all();
    m_changed.wait(lock, control.stop, [this] { return m_reply.has_value(); });
    control.throwIfCancelled();
    Reply reply = std::exchange(m_reply, std::nullopt).value();
    if (!reply.error.empty())
        reject("{}", printable(reply.error));
    return std::move(reply.outputs);
}

void Questions::close() {
    const std::scoped_lock lock(m_mutex);
    m_closed = true;
    m_changed.notify_all();
}

std::optional<std::string> Questions::next(std::chrono::milliseconds patience) {
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, patience, [this] { return m_question || m_closed; });
    return std::exchange(m_question, std::nullopt);
}

bool Questions::isClosed() {
    const std::scoped_lock lock(m_mutex);
    return m_closed;
}

void Questions::reply(const std::string& answer) {
    const auto parsed = nlohmann::json::parse(answer);
    Reply reply{.error = parsed.value("error", "")};
    for (const nlohmann::json& array : parsed.value("arrays", nlohmann::json::array())) {
        const auto shape = array.at("shape").get<Shape>();
        const auto* first = std::bit_cast<const float*>(array.at("address").get<std::uintptr_t>());
        reply.outputs.push_back(Tensor::ofFloats({first, first + elementCount(shape)}, shape));
    }
    const std::scoped_lock lock(m_mutex);
    m_reply = std::move(reply);
    m_changed.notify_all();
}

} // namespace ti::native
