#pragma once

#include "ui/pages/verdict/code_box.hpp"
#include "ui/pages/verdict/verdict_model.hpp"
#include "ui/widgets/layout/fold.hpp"
#include "ui/widgets/text/banner.hpp"
#include "ui/widgets/text/verdict_head.hpp"

#include <QPointer>

namespace ti::ui {

/// One document's verdict, its fix, what was and was not checked, and the report block.
class VerdictColumn : public QWidget {
public:
    /// `below` is the page's own addition.
    VerdictColumn(Context context, QWidget* below);

    /// A null document shows a placeholder.
    void present(Document* document);

private:
    void refresh();
    void fill(QLayout& list, const std::vector<VerdictModel::Line>& lines);

    Context m_context;
    QPointer<Document> m_document;
    VerdictModel m_model;
    const Finding* m_leading = nullptr;
    Button* m_adjust;
    Banner* m_notice;
    VerdictHead* m_head = new VerdictHead;
    Button* m_show = new Button({}, Button::Look::Primary);
    Fold* m_evidenceFold;
    CodeBox* m_fix;
    CodeView* m_block = new CodeView(CodeView::Colouring::None);
    QWidget* m_problems;
    QWidget* m_checks;
    QWidget* m_evidence = nullptr;
    QWidget* m_rules;
    QWidget* m_contract;
    QWidget* m_scanned; ///< Holds the widgets that are hidden until the scan is complete.
};

/// A small heading with a link at its right.
[[nodiscard]] QWidget* sectionHead(const QString& title, QWidget* link);

} // namespace ti::ui
