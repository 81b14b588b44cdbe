#pragma once

#include "ui/pages/compare/chain_step.hpp"
#include "ui/pages/verdict/code_box.hpp"
#include "ui/widgets/layout/fold.hpp"
#include "ui/widgets/text/verdict_head.hpp"

namespace ti::ui {

/// A comparison's verdict, its causes as a chain of steps, and the whole fix.
class CausesColumn : public QWidget {
public:
    CausesColumn(Context context, CompareModel& model);

private:
    void connectCommands(Fold* evidence);
    void copy(const std::string& code, const QString& otherwise) const;
    void presentWaiting();
    void refresh();

    Context m_context;
    CompareModel& m_model;
    VerdictHead* m_head = new VerdictHead;
    QWidget* m_mismatches;
    QWidget* m_chain;
    QWidget* m_chainHead;
    std::vector<ChainStep*> m_steps;
    CodeBox* m_fix;
    CodeBox* m_pipeline;
    QWidget* m_compared; ///< Holds the widgets that are hidden until there is a result.
};

} // namespace ti::ui
