#include "ui/state/live/live_socket.hpp"

#include "core/base/limits.hpp"
#include "core/platform/process.hpp"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocalSocket>

namespace ti::ui {
namespace {

/// It may hold a script's arguments, of which Linux allows 2 MiB.
constexpr qint64 kLongestHeader = 1 << 22;

/// The Python package works the same path out. Empty if its folder is not ours alone.
QString socketPath() {
    if (!qEnvironmentVariableIsEmpty("TENSOR_INSPECTOR_SOCKET"))
        return QDir().absoluteFilePath(qEnvironmentVariable("TENSOR_INSPECTOR_SOCKET")); // Qt would look in /tmp.
    const std::string runtime = environmentVariable("XDG_RUNTIME_DIR");
    const std::optional<Path> folder = privateFolder((runtime.empty() ? "/tmp" : runtime) + "/tensor-inspector-");
    return folder ? QFile::decodeName(folder->c_str()) + "/socket" : QString();
}

struct ArrivingMessage : LiveMessage {
    std::size_t filling = 0;
    Index filled = 0;

    bool readHeader(const QByteArray& line) {
        const QJsonObject header = QJsonDocument::fromJson(line).object();
        const QJsonArray tensors = header["tensors"].toArray();
        if (header["version"].toInt() != 1 || tensors.isEmpty() || tensors.size() > 2)
            return false;
        unnamed = header["unnamed"].toBool();
        isTrace = header["trace"].toBool();
        isFromCpp = header["cpp"].toBool();
        arguments = header["arguments"].toVariant().toStringList();
        for (const auto& tensor : tensors) {
            const Index size = tensor.toObject()["size"].toInteger();
            if (size <= 0 || size > limits::kDecodedBytes)
                return false;
            names << tensor.toObject()["name"].toString();
            payloads.emplace_back(size);
        }
        return true;
    }

    /// Whether all of it has arrived.
    bool readPayloads(QLocalSocket& socket) {
        for (; filling < payloads.size(); ++filling, filled = 0) {
            const Buffer& payload = payloads[filling];
            filled += std::max<qint64>(
                socket.read(reinterpret_cast<char*>(payload.data()) + filled, payload.size() - filled), 0);
            if (filled < payload.size())
                return false;
        }
        return true;
    }
};

} // namespace

LiveSocket::LiveSocket(std::function<void(LiveMessage)> take) : m_take(std::move(take)) {
    const QString path = socketPath();
    if (path.isEmpty())
        return;
    QLocalSocket probe;
    probe.connectToServer(path);
    if (probe.state() != QLocalSocket::UnconnectedState)
        return;
    setSocketOptions(UserAccessOption); // Also replaces a socket that a crash left behind.
    listen(path);
    connect(this, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket* socket = nextPendingConnection())
            serve(socket);
    });
}

void LiveSocket::serve(QLocalSocket* socket) {
    connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
    connect(socket, &QLocalSocket::readyRead, this, [this, socket, message = std::make_shared<ArrivingMessage>()] {
        const auto answer = [&](const char* line) {
            socket->disconnect(this);
            socket->write(line);
            socket->flush();
            socket->disconnectFromServer();
        };
        if (message->payloads.empty()) {
            if (!socket->canReadLine() && socket->bytesAvailable() < kLongestHeader)
                return;
            if (!message->readHeader(socket->readLine(kLongestHeader)))
                return answer("the window takes version 1 messages with one or two tensors of at most 4 GiB\n");
        }
        if (!message->readPayloads(*socket))
            return;
        const LiveMessage whole = *static_cast<const LiveMessage*>(message.get());
        answer("ok\n");
        m_take(whole);
    });
}

} // namespace ti::ui
