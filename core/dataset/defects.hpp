#pragma once

#include "core/verdict/finding.hpp"

#include <map>

namespace ti {

/// The forms that a finding takes in a dataset. Each is a row of defects.cpp, with its words and its fix.
enum class Defect : std::uint8_t {
    Leak,
    ListedInTwoSplits,
    Unreadable,
    BadLabel,
    MissingImage,
    EmptySplit,
    OrphanLabel,
    MissingLabel,
    Background,
    UnlabelledSplit,
    SizeMismatch,
    ConflictingCopies,
    ConflictingNearCopies,
    Duplicate,
    ListedTwice,
    NearDuplicate,
    BoxFormat,
    InvertedBox,
    EmptyBox,
    BoxOutside,
    BoxOverEdge,
    DuplicateBox,
    UnknownClass,
    ClassMissing,
    CategoryIdsDiffer,
    ClassFoldersDiffer,
    ClassSpelling,
    JpegMask,
    BinaryJpegMask,
    BlendedMask,
    OtherMaskValue,
    GreyMask,
    OtherStorage,
    GreyAmongColour,
    OtherTensor,
    Blank,
    ExifUnderLabels,
    Exif,
};

/// One place where a finding holds.
struct AuditCase {
    static constexpr Index kNone = -1;

    Index item = kNone;
    std::string detail;
    std::string file;       ///< The label file, the list or the missing image that it is about, if any.
    Index line = 0;         ///< In `file`, from 1; 0 if it is not about one line.
    Index original = kNone; ///< The item that `item` is a copy of.
    Index object = kNone;   ///< Among the item's objects.
};

struct CaseGroup {
    Finding finding;
    std::string label;            ///< A few words, for a list: "Damaged images".
    bool suggestsRemoval = false; ///< The fix is to remove the cases' images.
    std::vector<AuditCase> cases;
};

/// Collects the cases of an audit, in one group for each form of a finding.
class DefectLog {
public:
    void add(Defect defect, AuditCase found);
    /// For a finding of a detector or a rule. Those with one label form a group, which takes the first one's words.
    void add(const Finding& finding, const std::string& label, AuditCase found);
    void merge(DefectLog other);

    /// The cases of each group are in the order of their items.
    [[nodiscard]] std::vector<CaseGroup> groups() const;

private:
    std::map<std::string, CaseGroup, std::less<>> m_byLabel;
};

} // namespace ti
