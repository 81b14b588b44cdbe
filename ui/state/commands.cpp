#include "ui/state/commands.hpp"

#include <algorithm>
#include <array>

namespace ti::ui {
namespace {

using C = Command;
using Info = CommandInfo;
constexpr bool kCheck = true;
constexpr bool kPlain = false;
constexpr bool kGroup = true;

constexpr std::array kTable{
    Info{C::Open, "&File", "&Open...", "Ctrl+O", Needs::Nothing},
    Info{C::OpenDump, "&File", "Open as raw &dump...", "Ctrl+Shift+O", Needs::Nothing},
    Info{C::Paste, "&File", "&Paste image or path", "Ctrl+V", Needs::Nothing},
    Info{C::Samples, "&File", "Sa&mples", "Ctrl+G", Needs::Nothing},
    Info{C::Reload, "&File", "&Reload", "F5", Needs::Document},
    Info{C::SavePng, "&File", "&Save image as PNG...", "Ctrl+S", Needs::TensorImage, kPlain, kGroup},
    Info{C::ExportNpy, "&File", "&Export tensor as .npy...", "Ctrl+E", Needs::Document},
    Info{C::ExportHtml, "&File", "Export &HTML page...", "Ctrl+Shift+E", Needs::DocumentOrTrace},
    Info{C::NextFile, "&File", "Next file", "PgDown", Needs::OpenFile, kPlain, kGroup},
    Info{C::PreviousFile, "&File", "Previous file", "PgUp", Needs::OpenFile},
    Info{C::FindEntry, "&File", "&Find file or entry", "Ctrl+F", Needs::Document},
    Info{C::Close, "&File", "&Close", "Ctrl+W", Needs::OpenFile, kPlain, kGroup},
    Info{C::CloseAll, "&File", "Close &all", "Ctrl+Shift+W", Needs::OpenFile},
    Info{C::Cancel, "&File", "Cancel work or dismiss", "Esc", Needs::Nothing},
    Info{C::Quit, "&File", "&Quit", "Ctrl+Q", Needs::Nothing},
    Info{C::Corrected, "&View", "&Corrected", "1", Needs::TensorImage, kCheck},
    Info{C::AsStored, "&View", "&As stored", "2", Needs::TensorImage, kCheck},
    Info{C::Stretched, "&View", "&Stretched", "3", Needs::TensorImage, kCheck},
    Info{C::ModelsView, "&View", "M&odel's view", "4", Needs::TensorImage, kCheck},
    Info{C::BeforeAfter, "&View", "&Both: the fault beside its fix", "F", Needs::TensorImage, kCheck},
    Info{C::Grid, "&View", "&Grid", "G", Needs::TensorImage, kCheck, kGroup},
    Info{C::Table, "&View", "&Table of values", "Shift+T", Needs::TensorImage, kCheck},
    Info{C::NextSort, "&View", "Sort the grid by the next figure", "Shift+G", Needs::TensorImage},
    Info{C::ReverseSort, "&View", "Sort from the largest", "Ctrl+Shift+G", Needs::TensorImage, kCheck},
    Info{C::NextItem, "&View", "&Next item", "Right", Needs::Image},
    Info{C::PreviousItem, "&View", "&Previous item", "Left", Needs::Image},
    Info{C::ZoomIn, "&View", "Zoom in", "+; =", Needs::Canvas, kPlain, kGroup},
    Info{C::ZoomOut, "&View", "Zoom out", "-", Needs::Canvas},
    Info{C::ZoomFit, "&View", "Fit to window", "0", Needs::Canvas},
    Info{C::ZoomActual, "&View", "One pixel per element", "9", Needs::Canvas},
    Info{C::ShowFiles, "&View", "List of &files", "Ctrl+B", Needs::OpenFile, kCheck, kGroup},
    Info{C::Dark, "&View", "&Dark theme", "Ctrl+Shift+D", Needs::Nothing, kCheck},
    Info{C::NextChannel, "&Image", "Next c&hannel", "C", Needs::Image},
    Info{C::NextColourMap, "&Image", "Next colour &map", "M", Needs::TensorImage},
    Info{C::MarkRange, "&Image", "Mark &out-of-range values", "O", Needs::TensorImage, kCheck},
    Info{C::ApplyExif, "&Image", "Apply &EXIF orientation", "E", Needs::TensorImage, kCheck},
    Info{C::Overlay, "&Image", "Lay a label map o&ver it...", "V", Needs::TensorImage},
    Info{C::RangePercentile, "&Image", "Range: 1st to 99th &percentile", "5", Needs::TensorImage, kCheck, kGroup},
    Info{C::RangeSymmetric, "&Image", "Range: &symmetric around 0", "6", Needs::TensorImage, kCheck},
    Info{C::RangeIgnoringZero, "&Image", "Range: &ignore 0", "7", Needs::TensorImage, kCheck},
    Info{C::RangeAutomatic, "&Image", "Range: &automatic", "8", Needs::TensorImage, kCheck},
    Info{C::LogCounts, "&Image", "&Log counts", "Y", Needs::Canvas, kCheck, kGroup},
    Info{C::HistogramOfItem, "&Image", "Histogram of this item only", "H", Needs::TensorImage, kCheck},
    Info{C::CopyImage, "&Image", "&Copy the image", "Ctrl+Shift+P", Needs::TensorImage, kPlain, kGroup},
    Info{C::CopyValue, "&Image", "Copy the value under the cursor", "Ctrl+Shift+V", Needs::TensorImage},
    Info{C::CopyStatistics, "&Image", "Copy the histogram's &figures", "Ctrl+Shift+F", Needs::TensorImage},
    Info{C::NextLayout, "Rea&ding", "Next &layout", "L", Needs::Image},
    Info{C::OtherMemoryOrder, "Rea&ding", "Same memory, &other order", "X", Needs::Image, kCheck},
    Info{C::SwapChannels, "Rea&ding", "RGB or &BGR", "B", Needs::Image},
    Info{C::ResetReading, "Rea&ding", "Back to the &inferred reading", "R", Needs::Image},
    Info{C::ShowLayouts, "Rea&ding", "Show every l&ayout", "Shift+L", Needs::Image, kPlain, kGroup},
    Info{C::ShowOrders, "Rea&ding", "Show both &channel orders", "Shift+B", Needs::Image},
    Info{C::ShowRecipes, "Rea&ding", "Show it under other &recipes", "Shift+R", Needs::Image},
    Info{C::AdjustDump, "Rea&ding", "Adjust raw &dump...", "Ctrl+D", Needs::Dump, kPlain, kGroup},
    Info{C::ChooseKind, "&Sample", "State its &kind...", "J", Needs::TensorPage},
    Info{C::Play, "&Sample", "&Play", "Space", Needs::Sequence, kCheck, kGroup},
    Info{C::NextCtWindow, "&Sample", "Next CT &window", "Shift+W", Needs::Volume},
    Info{C::ChooseBands, "&Sample", "Choose three &bands...", "Shift+C", Needs::Bands},
    Info{C::Summary, "&Sample", "Best &classes or counts", "Shift+S", Needs::Summary, kCheck},
    Info{C::ShowTargets, "&Sample", "&Draw boxes, keypoints and masks", "Shift+V", Needs::Targets, kCheck, kGroup},
    Info{C::NextBoxFormat, "&Sample", "Next box &format", "W", Needs::Boxes},
    Info{C::MoreOpacity, "&Sample", "&Stronger masks", ".", Needs::Targets},
    Info{C::LessOpacity, "&Sample", "F&ainter masks", ",", Needs::Targets},
    Info{C::OpenClassNames, "&Sample", "Open class &names...", "Ctrl+Shift+L", Needs::Nothing},

    Info{C::NextFinding, "&Report", "Go to &next finding", "N", Needs::TensorPage},
    Info{C::Evidence, "&Report", "Show the e&vidence", "I", Needs::Verdict},
    Info{C::ShowReport, "&Report", "Go to the report &block", "P", Needs::Verdict},
    Info{C::CopyFix, "&Report", "Copy the &fix", "Ctrl+Shift+C", Needs::Verdict},
    Info{C::CopyReport, "&Report", "Copy the &report", "Ctrl+Shift+R", Needs::Report},
    Info{C::NextDialect, "&Report", "Next code &language", "K", Needs::Language},
    Info{C::NextTarget, "&Report", "Next &target", "T", Needs::TensorPage},
    Info{C::Expectations, "&Report", "Set &expectations", "Ctrl+L", Needs::TensorPage},
    Info{C::CompareFile, "&Compare", "Compare with a &file...", "Shift+A", Needs::DocumentOrTrace},
    Info{C::CompareOpen, "&Compare", "Compare with an &open one...", "A", Needs::DocumentOrTrace},
    Info{C::SwapSides, "&Compare", "&Swap A and B", "S", Needs::Pair},
    Info{C::NextDiffering, "&Compare", "Next entry or item that differs", "D", Needs::ComparePage},
    Info{C::EndComparison, "&Compare", "&End comparison", "Ctrl+Shift+K", Needs::Pair},
    Info{C::SideBySide, "&Compare", "Side by side", "1", Needs::ComparePage, kCheck, kGroup},
    Info{C::Wipe, "&Compare", "&Wipe", "2", Needs::ComparePage, kCheck},
    Info{C::Flicker, "&Compare", "F&licker", "3", Needs::ComparePage, kCheck},
    Info{C::Difference, "&Compare", "&Difference", "4", Needs::ComparePage, kCheck},
    Info{C::MoreGain, "&Compare", "More &gain for the difference", "]", Needs::ComparePage},
    Info{C::LessGain, "&Compare", "Less gain for the difference", "[", Needs::ComparePage},
    Info{C::UndoNext, "&Compare", "Undo the &next cause", "U", Needs::ComparePage, kPlain, kGroup},
    Info{C::UndoAll, "&Compare", "Undo &all causes, or none", "Shift+U", Needs::ComparePage},
    Info{C::CopyWholeFix, "&Compare", "&Copy the code that undoes all causes", "Ctrl+Shift+U", Needs::ComparePage},
    Info{C::CopyPipeline, "&Compare", "Copy the recovered &pipeline", "Ctrl+Shift+I", Needs::ComparePage},
    Info{C::OpenModel, "&Model", "&Open a model...", "Ctrl+M", Needs::Nothing},
    Info{C::ShowModel, "&Model", "Show what it &expects", "Ctrl+Shift+M", Needs::Model},
    Info{C::BrowseModel, "&Model", "&Browse its entries", "Ctrl+J", Needs::Checkpoint},
    Info{C::ContractFromModel, "&Model", "Make a &contract from it...", "Ctrl+Shift+J", Needs::Model},
    Info{C::RemoveModel, "&Model", "Stop &using the model", "Ctrl+Shift+Y", Needs::Model, kPlain, kGroup},
    Info{C::NextStep, "Tr&ace", "&Next step", "Right", Needs::Steps},
    Info{C::PreviousStep, "Tr&ace", "&Previous step", "Left", Needs::Steps},
    Info{C::NextProblem, "Tr&ace", "Next pro&blem or difference", "N", Needs::Steps},
    Info{C::NextPass, "Tr&ace", "Next pass", "]", Needs::Passes},
    Info{C::PreviousPass, "Tr&ace", "Previous pass", "[", Needs::Passes},
    Info{C::StepBeforeAfter, "Tr&ace", "Before and &after", "1", Needs::Steps, kCheck, kGroup},
    Info{C::StepWipe, "Tr&ace", "&Wipe between them", "2", Needs::Steps, kCheck},
    Info{C::StepDifference, "Tr&ace", "Their &difference", "3", Needs::StepsOfOne, kCheck},
    Info{C::OpenStep, "Tr&ace", "&Open the step as a tensor", "O", Needs::Steps, kPlain, kGroup},
    Info{C::ShowTrace, "Tr&ace", "Back to the &trace", "Ctrl+R", Needs::TraceBehind},
    Info{C::RunAgain, "Tr&ace", "&Run the script again", "F5", Needs::Script, kPlain, kGroup},
    Info{C::SaveTrace, "Tr&ace", "&Save the trace as...", "Ctrl+S", Needs::Trace},
    Info{C::OpenContract, "Con&tract", "&Open contract or model config...", "Ctrl+Shift+T", Needs::Nothing},
    Info{C::Preset, "Con&tract", "Use a &preset...", "Ctrl+P", Needs::Nothing},
    Info{C::LearnContract, "Con&tract", "&Create from this file...", "Ctrl+N", Needs::Document},
    Info{C::LearnFromAll, "Con&tract", "Create from a&ll open files...", "Ctrl+Shift+N", Needs::Document},
    Info{C::EditContract, "Con&tract", "&Edit...", "Ctrl+T", Needs::Contract, kPlain, kGroup},
    Info{C::SaveContract, "Con&tract", "&Save as...", "Ctrl+Shift+S", Needs::Contract},
    Info{C::RemoveContract, "Con&tract", "Stop &using it", "Ctrl+Shift+X", Needs::Contract},
    Info{C::ShowMasks, "Con&tract", "Draw &masks", "Shift+M", Needs::TensorImage, kCheck},
    Info{C::Audit, "Con&tract", "&Audit a folder...", "Ctrl+Shift+A", Needs::Nothing, kPlain, kGroup},
    Info{C::ShowAudit, "Con&tract", "&Back to the audit", "Ctrl+Shift+B", Needs::AuditBehind},
    Info{C::Palette, "&Help", "&Find a command...", "Ctrl+K", Needs::Nothing},
    Info{C::Keys, "&Help", "&Keys and mouse", "F1", Needs::Nothing},
    Info{C::About, "&Help", "&About", "Shift+F1", Needs::Nothing},
};

} // namespace

Commands::Commands() : m_actions(kTable.size()) {
    for (const CommandInfo& info : kTable) {
        auto* action = new QAction(info.text, this);
        action->setShortcuts(QKeySequence::listFromString(info.keys));
        action->setCheckable(info.checkable);
        action->setToolTip(action->iconText() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
        m_actions[static_cast<std::size_t>(info.command)] = action;
    }
}

std::vector<CommandInfo> Commands::matching(const QString& query) const {
    const QStringList words = query.split(' ', Qt::SkipEmptyParts);
    std::vector<CommandInfo> found;
    for (const CommandInfo& info : kTable) {
        const QString text = QString("%1 %2").arg(info.menu, info.text).remove('&');
        const auto occurs = [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); };
        if ((*this)[info.command]->isEnabled() && info.command != C::Palette && std::ranges::all_of(words, occurs))
            found.push_back(info);
    }
    std::ranges::stable_partition(found, [&](const CommandInfo& info) {
        return (*this)[info.command]->iconText().startsWith(words.value(0), Qt::CaseInsensitive);
    });
    return found;
}

std::span<const CommandInfo> Commands::table() {
    return kTable;
}

} // namespace ti::ui
