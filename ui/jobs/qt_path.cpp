#include "ui/jobs/qt_path.hpp"

#include "core/base/printable.hpp"
#include "ui/jobs/qt_text.hpp"

#include <QDir>
#include <QUrl>

namespace ti::ui {
namespace {

/// A byte that is not valid UTF-8 is stored as this code unit plus its value.
constexpr char16_t kStrayByteBase = 0xDC00;

} // namespace

QString qsOfPath(const Path& path) {
    QString text;
    for (std::string_view rest = path.native(); !rest.empty();) {
        const std::size_t length = sequenceLength(rest);
        // Qt would drop this as a byte order mark.
        const bool stray = length == 0 || rest.starts_with("\xEF\xBB\xBF");
        if (stray)
            text += QChar(kStrayByteBase + static_cast<unsigned char>(rest[0]));
        else
            text += qs(rest.substr(0, length));
        rest.remove_prefix(stray ? 1 : length);
    }
    return text;
}

Path pathOfQs(const QString& text) {
    std::string bytes;
    qsizetype done = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const bool endsSurrogatePair = at > 0 && text[at - 1].isHighSurrogate();
        const bool isStrayByte = text[at].isLowSurrogate() && !endsSurrogatePair;
        if (!isStrayByte)
            continue;
        bytes += text.mid(done, at - done).toStdString();
        bytes += static_cast<char>(text[at].unicode() - kStrayByteBase);
        done = at + 1;
    }
    return bytes + text.mid(done).toStdString();
}

QString localPathOf(const QUrl& url) {
    if (!url.host().isEmpty())
        return url.toLocalFile();
    return qsOfPath(QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString());
}

QString absolutePathOf(const QString& path) {
    std::error_code error;
    const Path absolute = std::filesystem::absolute(pathOfQs(path), error);
    return error ? path : QDir::cleanPath(qsOfPath(absolute));
}

QString shownNameOf(const QString& path) {
    return qs(printable(textOf(pathOfQs(path).filename())));
}

} // namespace ti::ui
