#include "ui/state/live/live_server.hpp"

#include "ui/state/live/live_socket.hpp"

namespace ti::ui {

void closeOldUnnamedTensors(Workspace& workspace) {
    UnnamedTensorLimit limit;
    for (Document* document : std::vector(workspace.documents.all().rbegin(), workspace.documents.all().rend()))
        if (document->origin().isUnnamed && !limit.keeps(document->origin().bytes->size()))
            workspace.documents.close(document);
}

LiveServer::LiveServer(Workspace& workspace) : m_workspace(workspace) {
    auto* socket = new LiveSocket([this](LiveMessage message) {
        m_inbox.put(std::move(message));
        QMetaObject::invokeMethod(this, &LiveServer::openNext, Qt::QueuedConnection);
    });
    socket->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, socket, &QObject::deleteLater);
    m_thread.start();
}

LiveServer::~LiveServer() {
    m_thread.quit();
    m_thread.wait();
}

void LiveServer::openNext() {
    const std::optional<LiveMessage> message = m_inbox.take();
    if (!message)
        return;
    if (message->isTrace) {
        // The user's own run sent it, so its script may be run again without asking.
        const bool isTrusted = true;
        const Origin origin{.name = message->names[0], .bytes = message->payloads[0].bytes()};
        return m_workspace.navigation.select(m_workspace.traces.open(origin, isTrusted, message->arguments));
    }
    const auto open = [&](int number) -> Document& {
        return m_workspace.documents.openBytes({.name = message->names[number],
                                                .bytes = message->payloads[number].bytes(),
                                                .isUnnamed = message->unnamed,
                                                .isFromCpp = message->isFromCpp});
    };
    Document& first = open(0);
    if (message->names.size() == 2)
        m_workspace.navigation.compare(first, open(1));
    else
        m_workspace.navigation.select(&first);
    closeOldUnnamedTensors(m_workspace);
}

} // namespace ti::ui
