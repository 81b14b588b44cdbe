#include "ui/state/commands.hpp"

#include <algorithm>
#include <array>

namespace ti::ui {
namespace {

using C = Command;
using Info = CommandInfo;
constexpr bool kCheckable = true;
constexpr bool kPlain = false;
constexpr bool kNewGroup = true;

constexpr MenuPath kFileMenu{"&File"};
constexpr MenuPath kEditMenu{"&Edit"};
constexpr MenuPath kInterpretationMenu{"&Edit", "&Interpretation"};
constexpr MenuPath kViewMenu{"&View"};
constexpr MenuPath kZoomMenu{"&View", "&Zoom"};
constexpr MenuPath kRangeMenu{"&View", "&Range and histogram"};
constexpr MenuPath kOverlaysMenu{"&View", "&Overlays"};
constexpr MenuPath kGoMenu{"&Go"};
constexpr MenuPath kToolsMenu{"&Tools"};
constexpr MenuPath kContractMenu{"&Tools", "&Contract"};
constexpr MenuPath kHelpMenu{"&Help"};

constexpr std::array kTable{
    Info{C::Open, kFileMenu, "&Open...", "Ctrl+O", Needs::Nothing},
    Info{C::OpenDump, kFileMenu, "Open as raw &dump...", "", Needs::Nothing},
    Info{C::OpenModel, kFileMenu, "Open a &model...", "Ctrl+M", Needs::Nothing},
    Info{C::OpenContract, kFileMenu, "Open a contract or model confi&g...", "", Needs::Nothing},
    Info{C::OpenClassNames, kFileMenu, "Open class &names...", "Ctrl+Shift+L", Needs::Nothing},
    Info{C::Reload, kFileMenu, "&Reload", "F5", Needs::Document},
    Info{C::SavePng, kFileMenu, "&Save image as PNG...", "Ctrl+S", Needs::TensorImage, kPlain, kNewGroup},
    Info{C::SaveTrace, kFileMenu, "&Save the trace as...", "Ctrl+S", Needs::Trace},
    Info{C::ExportNpy, kFileMenu, "&Export tensor as .npy...", "", Needs::Document},
    Info{C::ExportHtml, kFileMenu, "Export &HTML report...", "Ctrl+Shift+E", Needs::WebPage},
    Info{C::Close, kFileMenu, "&Close", "Ctrl+W", Needs::OpenFile, kPlain, kNewGroup},
    Info{C::CloseAll, kFileMenu, "Close &all", "", Needs::OpenFile},
    Info{C::Quit, kFileMenu, "&Quit", "Ctrl+Q", Needs::Nothing},

    Info{C::Paste, kEditMenu, "&Paste image or path", "Ctrl+V", Needs::Nothing},
    Info{C::CopyFix, kEditMenu, "Copy the &fix", "Ctrl+Shift+C", Needs::Verdict, kPlain, kNewGroup},
    Info{C::CopyWholeFix, kEditMenu, "Copy the fix for &all causes", "Ctrl+Shift+U", Needs::ComparePage},
    Info{C::CopyPipeline, kEditMenu, "Copy the rec&overed pipeline", "", Needs::ComparePage},
    Info{C::CopyReport, kEditMenu, "Copy the &report", "Ctrl+Shift+R", Needs::Report},
    Info{C::CopyFiles, kEditMenu, "Copy the &list of files", "Ctrl+C", Needs::AuditPage},
    Info{C::CopyNormalization, kEditMenu, "Copy the &mean and std", "", Needs::Audit},
    Info{C::CopyImage, kEditMenu, "Copy the i&mage", "", Needs::TensorImage},
    Info{C::CopyValue, kEditMenu, "Copy the &value under the cursor", "", Needs::TensorImage},
    Info{C::CopyStatistics, kEditMenu, "Copy the histogram's &statistics", "", Needs::TensorImage},
    Info{C::NextDialect, kEditMenu, "Next code &language", "K", Needs::Language},
    Info{C::IgnoreFinding, kEditMenu, "I&gnore this finding", "", Needs::Findings, kPlain, kNewGroup},
    Info{C::StopIgnoring, kEditMenu, "Stop ig&noring findings", "", Needs::Findings},
    Info{C::ChooseKind, kInterpretationMenu, "Choose the &kind of tensor...", "J", Needs::TensorPage, kPlain,
         kNewGroup},
    Info{C::NextLayout, kInterpretationMenu, "Next &layout", "L", Needs::Image},
    Info{C::OtherMemoryOrder, kInterpretationMenu, "Switch planar and &interleaved", "X", Needs::Image, kCheckable},
    Info{C::SwapChannels, kInterpretationMenu, "Swap RGB and &BGR", "B", Needs::Image},
    Info{C::NextBoxFormat, kInterpretationMenu, "Next box &format", "W", Needs::Boxes},
    Info{C::AdjustDump, kInterpretationMenu, "Adjust raw &dump...", "Ctrl+D", Needs::Dump},
    Info{C::ResetReading, kInterpretationMenu, "Re&set to what was detected", "R", Needs::Image},
    Info{C::ShowLayouts, kInterpretationMenu, "Preview all l&ayouts", "Shift+L", Needs::Image, kPlain, kNewGroup},
    Info{C::ShowOrders, kInterpretationMenu, "Preview both &channel orders", "Shift+B", Needs::Image},
    Info{C::ShowRecipes, kInterpretationMenu, "Preview normalization &recipes", "Shift+R", Needs::Image},
    Info{C::Expectations, kEditMenu, "Set &expectations", "Ctrl+L", Needs::TensorPage},
    Info{C::NextTarget, kEditMenu, "Next &target (intended use)", "T", Needs::TensorPage},
    Info{C::Cancel, kEditMenu, "&Cancel or go back", "Esc", Needs::Nothing, kPlain, kNewGroup},

    Info{C::Corrected, kViewMenu, "&Corrected", "1", Needs::TensorImage, kCheckable},
    Info{C::AsStored, kViewMenu, "&As stored", "2", Needs::TensorImage, kCheckable},
    Info{C::Stretched, kViewMenu, "&Stretched from min to max", "3", Needs::TensorImage, kCheckable},
    Info{C::ModelsView, kViewMenu, "&Model's view", "4", Needs::TensorImage, kCheckable},
    Info{C::BeforeAfter, kViewMenu, "&Both: before and after the fix", "F", Needs::TensorImage, kCheckable},
    Info{C::SideBySide, kViewMenu, "&Side by side", "1", Needs::ComparePage, kCheckable},
    Info{C::Wipe, kViewMenu, "&Wipe", "2", Needs::ComparePage, kCheckable},
    Info{C::Flicker, kViewMenu, "F&licker", "3", Needs::ComparePage, kCheckable},
    Info{C::Difference, kViewMenu, "D&ifference", "4", Needs::ComparePage, kCheckable},
    Info{C::StepBeforeAfter, kViewMenu, "&Side by side", "1", Needs::Steps, kCheckable},
    Info{C::StepWipe, kViewMenu, "&Wipe", "2", Needs::Steps, kCheckable},
    Info{C::StepDifference, kViewMenu, "D&ifference", "3", Needs::StepsOfOne, kCheckable},
    Info{C::WorstChannels, kViewMenu, "The &worst channels", "1", Needs::Layers, kCheckable},
    Info{C::AllChannels, kViewMenu, "&All channels", "2", Needs::Layers, kCheckable},
    Info{C::LayerWeights, kViewMenu, "The layer's we&ights", "3", Needs::Layers, kCheckable},
    Info{C::Grid, kViewMenu, "&Grid", "G", Needs::TensorImage, kCheckable, kNewGroup},
    Info{C::Table, kViewMenu, "&Table of values", "Shift+T", Needs::TensorImage, kCheckable},
    Info{C::Summary, kViewMenu, "Top classes or class co&unts", "", Needs::Summary, kCheckable},
    Info{C::NextSort, kViewMenu, "Next sort order of the grid", "Shift+G", Needs::TensorImage},
    Info{C::ReverseSort, kViewMenu, "Sort descending", "", Needs::TensorImage, kCheckable},
    Info{C::NextChannel, kViewMenu, "Next c&hannel", "C", Needs::Image, kPlain, kNewGroup},
    Info{C::ChooseBands, kViewMenu, "Choose three ba&nds...", "Shift+C", Needs::Bands},
    Info{C::NextColourMap, kViewMenu, "Next colour ma&p", "M", Needs::TensorImage},
    Info{C::ApplyExif, kViewMenu, "Apply E&XIF orientation", "E", Needs::Exif, kCheckable},
    Info{C::MoreGain, kViewMenu, "&More gain for the difference", "]", Needs::ComparePage},
    Info{C::LessGain, kViewMenu, "Less &gain for the difference", "[", Needs::ComparePage},
    Info{C::ZoomIn, kZoomMenu, "Zoom &in", "+; =", Needs::Canvas, kPlain, kNewGroup},
    Info{C::ZoomOut, kZoomMenu, "Zoom &out", "-", Needs::Canvas},
    Info{C::ZoomFit, kZoomMenu, "&Fit to window", "0", Needs::Canvas},
    Info{C::ZoomActual, kZoomMenu, "&Actual size", "9", Needs::Canvas},
    Info{C::RangePercentile, kRangeMenu, "Range: 1st to 99th &percentile", "5", Needs::TensorImage, kCheckable},
    Info{C::RangeSymmetric, kRangeMenu, "Range: &symmetric around 0", "6", Needs::TensorImage, kCheckable},
    Info{C::RangeIgnoringZero, kRangeMenu, "Range: &ignore 0", "7", Needs::TensorImage, kCheckable},
    Info{C::RangeAutomatic, kRangeMenu, "Range: &automatic", "8", Needs::TensorImage, kCheckable},
    Info{C::NextCtWindow, kRangeMenu, "Next CT &window", "Shift+W", Needs::Volume},
    Info{C::LogCounts, kRangeMenu, "&Log counts", "Y", Needs::Canvas, kCheckable, kNewGroup},
    Info{C::HistogramOfItem, kRangeMenu, "&Histogram of this item only", "H", Needs::TensorImage, kCheckable},
    Info{C::MarkRange, kOverlaysMenu, "Mark &out-of-range values", "O", Needs::TensorImage, kCheckable},
    Info{C::Overlay, kOverlaysMenu, "Overlay a &label map...", "V", Needs::TensorImage},
    Info{C::ShowTargets, kOverlaysMenu, "&Draw boxes, keypoints and masks", "Shift+V", Needs::Targets, kCheckable},
    Info{C::MoreOpacity, kOverlaysMenu, "&Raise mask opacity", ".", Needs::Targets},
    Info{C::LessOpacity, kOverlaysMenu, "Lo&wer mask opacity", ",", Needs::Targets},
    Info{C::ShowMasks, kOverlaysMenu, "Tint the &padding that a mask marks", "", Needs::PaddingMask, kCheckable},
    Info{C::Evidence, kViewMenu, "Show the &evidence", "I", Needs::Evidence, kPlain, kNewGroup},
    Info{C::ShowFiles, kViewMenu, "List of &files", "Ctrl+B", Needs::OpenFile, kCheckable},
    Info{C::Dark, kViewMenu, "&Dark theme", "Ctrl+Shift+D", Needs::Nothing, kCheckable},

    Info{C::NextFinding, kGoMenu, "Next &finding", "N", Needs::TensorPage},
    Info{C::NextAuditFinding, kGoMenu, "Next &finding", "N", Needs::AuditPage},
    Info{C::NextProblem, kGoMenu, "Next pro&blem or difference", "N", Needs::Steps},
    Info{C::NextDiffering, kGoMenu, "Next entry or item that &differs", "D", Needs::ComparePage},
    Info{C::ShowReport, kGoMenu, "Scroll to the &report", "P", Needs::Evidence},
    Info{C::NextItem, kGoMenu, "&Next item", "Right", Needs::Image, kPlain, kNewGroup},
    Info{C::PreviousItem, kGoMenu, "&Previous item", "Left", Needs::Image},
    Info{C::Play, kGoMenu, "Pla&y frames or slices", "Space", Needs::Sequence, kCheckable},
    Info{C::NextStep, kGoMenu, "&Next step", "Right", Needs::Steps},
    Info{C::PreviousStep, kGoMenu, "&Previous step", "Left", Needs::Steps},
    Info{C::NextPass, kGoMenu, "Next pass", "]", Needs::Passes},
    Info{C::PreviousPass, kGoMenu, "Previous pass", "[", Needs::Passes},
    Info{C::NextLayer, kGoMenu, "&Next layer", "Down", Needs::Layers},
    Info{C::PreviousLayer, kGoMenu, "&Previous layer", "Up", Needs::Layers},
    Info{C::DivergingLayer, kGoMenu, "The &diverging or worst layer", "N", Needs::Layers},
    Info{C::NextFile, kGoMenu, "Next file", "PgDown", Needs::OpenFile, kPlain, kNewGroup},
    Info{C::PreviousFile, kGoMenu, "Previous file", "PgUp", Needs::OpenFile},
    Info{C::FindEntry, kGoMenu, "Find file or &entry", "Ctrl+F", Needs::OpenFile},
    Info{C::OpenStep, kGoMenu, "&Open the step as a tensor", "O", Needs::Steps, kPlain, kNewGroup},
    Info{C::OpenLayer, kGoMenu, "&Open the layer as two tensors", "O", Needs::Layers},
    Info{C::ShowLayers, kGoMenu, "Back to the &layers", "", Needs::HiddenLayers},
    Info{C::ShowTrace, kGoMenu, "Back to the &trace", "Ctrl+R", Needs::HiddenTrace},
    Info{C::ShowAudit, kGoMenu, "Back to the &audit", "", Needs::HiddenAudit},
    Info{C::ShowModel, kGoMenu, "Show what the &model expects", "Ctrl+Shift+M", Needs::HiddenModel},
    Info{C::BrowseModel, kGoMenu, "Browse the model's &weights", "Ctrl+J", Needs::Checkpoint},
    Info{C::Samples, kGoMenu, "&Sample gallery", "", Needs::Nothing},

    Info{C::CompareOpen, kToolsMenu, "Compare with an &open file...", "A", Needs::DocumentOrTrace},
    Info{C::CompareFile, kToolsMenu, "Compare with a &file on disk...", "", Needs::DocumentOrTrace},
    Info{C::SwapSides, kToolsMenu, "&Swap A and B", "S", Needs::Pair},
    Info{C::EndComparison, kToolsMenu, "&End comparison", "", Needs::Pair},
    Info{C::UndoNext, kToolsMenu, "Undo the &next cause", "U", Needs::ComparePage, kPlain, kNewGroup},
    Info{C::UndoAll, kToolsMenu, "&Undo all causes, or none", "Shift+U", Needs::ComparePage},
    Info{C::RunAgain, kToolsMenu, "&Run the script again", "F5", Needs::Script},
    Info{C::CompareAgain, kToolsMenu, "Compa&re the layers again", "F5", Needs::LayersPage},
    Info{C::InputFile, kToolsMenu, "Run both models on a photo or &tensor...", "", Needs::TwoModels},
    Info{C::InputFolder, kToolsMenu, "Run both models on a fol&der...", "", Needs::TwoModels},
    Info{C::Preset, kContractMenu, "Use a &preset contract...", "", Needs::Nothing, kPlain, kNewGroup},
    Info{C::LearnContract, kContractMenu, "&Create a contract from this file...", "Ctrl+N", Needs::Document},
    Info{C::LearnFromAll, kContractMenu, "Create a contract from &all open files...", "", Needs::Document},
    Info{C::ContractFromModel, kContractMenu, "Create a contract from the &model...", "", Needs::Model},
    Info{C::EditContract, kContractMenu, "&Edit the contract...", "Ctrl+T", Needs::Contract, kPlain, kNewGroup},
    Info{C::SaveContract, kContractMenu, "&Save the contract as...", "", Needs::Contract},
    Info{C::RemoveContract, kContractMenu, "Stop &using the contract", "", Needs::Contract},
    Info{C::RemoveModel, kToolsMenu, "Stop using the &model", "", Needs::Model},
    Info{C::Audit, kToolsMenu, "&Audit a dataset...", "", Needs::Nothing},
    Info{C::AuditAgain, kToolsMenu, "&Run the audit again", "F5", Needs::AuditPage},

    Info{C::Palette, kHelpMenu, "&Find a command...", "Ctrl+K", Needs::Nothing},
    Info{C::Keys, kHelpMenu, "&Keys and mouse", "F1", Needs::Nothing},
    Info{C::About, kHelpMenu, "&About", "", Needs::Nothing},
};

} // namespace

Commands::Commands() : m_actions(kTable.size()) {
    for (const CommandInfo& info : kTable) {
        auto* action = new QAction(info.text, this);
        action->setCheckable(info.checkable);
        if (const QString keys = info.keys; !keys.isEmpty()) {
            action->setShortcuts(QKeySequence::listFromString(keys));
            action->setToolTip(action->iconText() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
        }
        m_actions[static_cast<std::size_t>(info.command)] = action;
    }
}

std::vector<CommandInfo> Commands::matching(const QString& query) const {
    const QStringList words = query.split(' ', Qt::SkipEmptyParts);
    std::vector<CommandInfo> found;
    for (const CommandInfo& info : kTable) {
        const QString text = QString("%1 %2 %3").arg(info.path.menu, info.path.submenu, info.text).remove('&');
        const auto occurs = [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); };
        const bool isOffered = (*this)[info.command]->isEnabled() && info.command != C::Palette;
        if (isOffered && std::ranges::all_of(words, occurs))
            found.push_back(info);
    }
    for (const QString& prefix : {words.value(0), words.join(' ')})
        std::ranges::stable_partition(found, [&](const CommandInfo& info) {
            return (*this)[info.command]->iconText().startsWith(prefix, Qt::CaseInsensitive);
        });
    return found;
}

std::span<const CommandInfo> Commands::table() {
    return kTable;
}

} // namespace ti::ui
