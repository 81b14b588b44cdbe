#pragma once

#include "ui/state/document.hpp"

namespace ti::ui {

/// The language in which fixes are shown, such as NumPy, PyTorch or OpenCV C++.
class CodeLanguage : public QObject {
    Q_OBJECT
public:
    /// Returns the user's choice, or else the language that suits the document, which may be null.
    [[nodiscard]] Dialect of(const Document* document) const {
        if (m_chosen)
            return *m_chosen;
        if (document != nullptr && document->origin().isFromCpp)
            return Dialect::OpenCv;
        if (document != nullptr && document->content().tensor)
            return dialectOf(document->content().tensor->backend);
        return Dialect::NumPy;
    }

    void choose(Dialect dialect) {
        m_chosen = dialect;
        emit changed();
    }

signals:
    void changed();

private:
    std::optional<Dialect> m_chosen;
};

} // namespace ti::ui
