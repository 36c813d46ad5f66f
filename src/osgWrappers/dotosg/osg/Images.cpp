#include "Images.h"

#include <osg/ImageSequence>
#include <osg/TransferFunction>

#include <algorithm>

namespace osgDB::dotosg
{

namespace
{

using osg::ImageSequence;

const Names loopingModes = NAMES(osg::ImageStream::LoopingMode, LOOPING, NO_LOOPING);
const Names sequenceLoadingModes =
    NAMES(ImageSequence::Mode, PRE_LOAD_ALL_IMAGES, PAGE_AND_RETAIN_IMAGES, PAGE_AND_DISCARD_USED_IMAGES,
          LOAD_AND_RETAIN_IN_UPDATE_TRAVERSAL, LOAD_AND_DISCARD_IN_UPDATE_TRAVERSAL);

/// A file that is missing is looked for, and reported, once.
osg::ref_ptr<osg::Image> loadImage(Fields& io, const std::string& name)
{
    auto& missing = Reading::of(io.in()).missingImages;
    osg::ref_ptr<osg::Image> image = name.empty() || missing.contains(name) ? nullptr : io.in().readImage(name);
    if (!image) missing.insert(name);
    return image;
}

/// An image that a camera draws into.
RECORD(osg, Image, "Object Image")
{
    if (io.reading() || !self.getFileName().empty()) FIELD("file", FileName);
    LOST(self.data(), "the size and pixels of an image that is not a texture's");
}

/// The names of frames that are loaded when they are needed, or else of those that are loaded at once.
void frames(Fields& io, ImageSequence& self)
{
    const auto& stored = self.getImageDataList();
    const bool byName = std::ranges::all_of(stored, [](const auto& frame) { return !frame._filename.empty(); });
    std::vector<std::string> names;
    for (std::size_t i = 0; io.writing() && i < stored.size(); ++i)
        names.push_back(byName || !stored[i]._image ? io.out().getFileNameForOutput(stored[i]._filename)
                                                    : imageName(io, *stored[i]._image));

    const auto each = [&](std::string& name) { io.values({spelt(io.reading() ? Value::Word : Value::Quoted, name)}); };
    if ((io.reading() || byName) && io.list("FileNames", io.Uncounted, names, each))
        for (const std::string& name : names) self.addImageFile(name);
    if ((io.reading() || !byName) && io.list("Images", io.Uncounted, names, each))
        for (const std::string& name : names)
            if (const auto image = loadImage(io, name)) self.addImage(image.get());
}

RECORD(osg, ImageSequence, "Object ImageSequence")
{
    if (io.isFirstPass() && io.options()) self.setReadOptions(io.options()->cloneOptions());
    FIELD("TimeMultiplier", TimeMultiplier);
    CHOICE("LoopingMode", LoopingMode, loopingModes);
    CHOICE("Mode", Mode, sequenceLoadingModes);
    FIELD("Length", Length);
    if (io.reading()) FIELD("Duration", Length);
    if (io.at("FileNames") || io.at("Images")) frames(io, self);
}

RECORD(osg, TransferFunction1D, "Object TransferFunction1D")
{
    constexpr unsigned int mostCells = 1 << 16;
    if (unsigned int cells = self.getNumberImageCells(); io.field("NumberImageCells", {cells}) && cells > 0)
    {
        if (cells > mostCells) throw Failure("a transfer function cannot have " + std::to_string(cells) + " cells");
        self.allocate(cells);
    }
    if (!io.at("Colours")) return;
    std::vector<std::pair<float, osg::Vec4>> stops(self.getColorMap().begin(), self.getColorMap().end());
    const bool isRead = io.list("Colours", io.Uncounted, stops, [&](auto& stop) {
        io.values({stop.first, stop.second});
        if (!std::isfinite(stop.first)) throw Failure("the value of a colour is not finite");
    });
    if (isRead && !stops.empty()) self.assign({stops.begin(), stops.end()});
}

} // namespace

osg::ref_ptr<osg::Image> readImage(Fields& io)
{
    if (const auto sequence = io.object<ImageSequence>()) return sequence;
    std::string name;
    io.values({spelt(Value::Word, name)});
    return loadImage(io, name);
}

bool writeImage(Fields& io, std::string_view keyword, std::optional<Value> face, const osg::Image* image)
{
    if (const auto* sequence = dynamic_cast<const ImageSequence*>(image))
    {
        if (face) io.field(keyword, {*face});
        io.object(sequence);
        return true;
    }
    std::string name = image ? imageName(io, *image) : "";
    if (!name.empty()) face ? io.field(keyword, {*face, name}) : io.field(keyword, {name});
    return !name.empty();
}

std::optional<osg::ref_ptr<osg::Image>> imageField(Fields& io, const osg::Image* image)
{
    if (io.writing()) writeImage(io, "file", std::nullopt, image);
    if (std::string name; io.old("file", {spelt(Value::Word, name)})) return loadImage(io, name);
    if (const osg::ref_ptr<osg::Image> sequence = io.object<ImageSequence>()) return sequence;
    return std::nullopt;
}

} // namespace osgDB::dotosg
