// giflib decodes the records. Frames are put together as section 23 of the GIF89a specification says.

#include "GifAnimation.h"
#include "osgPlugins/ImageFormat.h"

#include <gif_lib.h>
#include <osg/Vec4ub>

#include <memory>
#include <numeric>

namespace osgPlugins
{
namespace
{
class GifDecoder
{
public:
    explicit GifDecoder(Bytes bytes) : _rest(bytes), _pixelAllowance(double(bytes.size()) * 2731)
    {
        int error = 0;
        _gif.reset(DGifOpen(this, read, &error));
        if (!_gif) throw ImageError(_overrun ? endsEarly : "the file is not a GIF image");
    }

    std::vector<GifAnimation::Frame> readFrames()
    {
        // Many files in use lack the byte that marks their end.
        for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != TERMINATE_RECORD_TYPE && !_rest.empty();)
        {
            check(DGifGetRecordType(_gif.get(), &type));
            if (type == EXTENSION_RECORD_TYPE) readExtension();
            if (type == IMAGE_DESC_RECORD_TYPE) readFrame();
        }
        if (_frames.empty()) throw ImageError("the file ends before its first picture");
        return std::move(_frames);
    }

private:
    static constexpr GraphicsControlBlock plainControl = {DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

    static int read(GifFileType* gif, GifByteType* to, int count)
    {
        auto& self = *static_cast<GifDecoder*>(gif->UserData);
        self._overrun |= std::size_t(count) > self._rest.size();
        if (self._overrun) return 0;
        std::copy_n(self._rest.begin(), count, to);
        self._rest = self._rest.subspan(count);
        return count;
    }

    void check(int status) const
    {
        const char* cause = _overrun ? endsEarly : GifErrorString(_gif->Error);
        if (status == GIF_ERROR) throw ImageError(cause ? cause : "the file is damaged");
    }

    void readExtension()
    {
        int code = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(_gif.get(), &code, &block));
        if (block && code == GRAPHICS_EXT_FUNC_CODE) check(DGifExtensionToGCB(block[0], block + 1, &_control));
        while (block) check(DGifGetExtensionNext(_gif.get(), &block));
    }

    /// A code of 12 bits stands for at most 4096 pixels, but frames need not cover the canvas: hence the two limits.
    void makeRoom(const GifImageDesc& area)
    {
        const int width = std::max(_gif->SWidth, area.Left + area.Width);
        const int height = std::max(_gif->SHeight, area.Top + area.Height);
        const double pixels = double(width) * height;
        if (pixels > std::max(_pixelAllowance, 4e6)) throw ImageError(tooShortForItsSize);
        if (pixels * 4 * double(_frames.size() + 1) > 1 << 30) throw ImageError("the frames take more than 1 GiB");
        if (_canvas) return;
        _canvas = ImageFormat::allocate(width, height, GL_RGBA, GL_UNSIGNED_BYTE);
        std::fill_n(reinterpret_cast<osg::Vec4ub*>(_canvas->data()), std::size_t(width) * height, background());
    }

    /// It is clear, but its colour shows where a scene does not blend.
    osg::Vec4ub background() const
    {
        const ColorMapObject* palette = _gif->SColorMap;
        if (!palette || _gif->SBackGroundColor >= palette->ColorCount) return {};
        const GifColorType& colour = palette->Colors[_gif->SBackGroundColor];
        return {colour.Red, colour.Green, colour.Blue, 0};
    }

    /// The part of a row of the area that lies on the canvas.
    static std::span<osg::Vec4ub> rowOf(osg::Image& canvas, const GifImageDesc& area, int y)
    {
        if (area.Top + y >= canvas.t() || area.Left >= canvas.s()) return {};
        return {reinterpret_cast<osg::Vec4ub*>(canvas.data(area.Left, canvas.t() - 1 - area.Top - y)),
                std::size_t(std::min(area.Width, canvas.s() - area.Left))};
    }

    static std::vector<int> rowOrder(const GifImageDesc& area)
    {
        std::vector<int> rows(area.Height);
        std::iota(rows.begin(), rows.end(), 0);
        const auto pass = [](int y) { return y % 8 == 0 ? 0 : y % 4 == 0 ? 1 : y % 2 == 0 ? 2 : 3; };
        if (area.Interlace) std::ranges::stable_sort(rows, {}, pass);
        return rows;
    }

    void paint(osg::Image& picture, const GifImageDesc& area)
    {
        const ColorMapObject* palette = area.ColorMap ? area.ColorMap : _gif->SColorMap;
        if (!palette) throw ImageError("a picture has no palette");
        if (area.Width == 0 || area.Height == 0) throw ImageError("a picture has no pixels");
        std::vector<GifPixelType> indices(area.Width);
        for (const int y : rowOrder(area))
        {
            check(DGifGetLine(_gif.get(), indices.data(), area.Width));
            const GifPixelType* next = indices.data();
            for (osg::Vec4ub& pixel : rowOf(picture, area, y))
            {
                const int index = *next++;
                const GifColorType colour = index < palette->ColorCount ? palette->Colors[index] : GifColorType();
                if (index != _control.TransparentColor) pixel.set(colour.Red, colour.Green, colour.Blue, 255);
            }
        }
    }

    void readFrame()
    {
        check(DGifGetImageDesc(_gif.get()));
        const GifImageDesc& area = _gif->Image;
        makeRoom(area);
        const osg::ref_ptr<osg::Image> picture = new osg::Image(*_canvas);
        paint(*picture, area);
        // Browsers, too, show a frame with no delay for a tenth of a second.
        const double delay = _control.DelayTime > 0 ? _control.DelayTime / 100.0 : 0.1;
        _frames.push_back({picture, (_frames.empty() ? 0 : _frames.back().endTime) + delay});

        if (_control.DisposalMode == DISPOSE_BACKGROUND)
            for (int y = 0; y < area.Height; ++y) std::ranges::fill(rowOf(*_canvas, area, y), background());
        else if (_control.DisposalMode != DISPOSE_PREVIOUS)
            _canvas = new osg::Image(*picture);
        _control = plainControl;
    }

    struct Close
    {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    Bytes _rest;
    double _pixelAllowance;
    bool _overrun = false;
    std::unique_ptr<GifFileType, Close> _gif;
    GraphicsControlBlock _control = plainControl;
    osg::ref_ptr<osg::Image> _canvas; ///< what the next frame is painted over
    std::vector<GifAnimation::Frame> _frames;
};

class ReaderWriterGif : public ImageFormat
{
public:
    ReaderWriterGif() { supportsExtension("gif", "Graphics Interchange Format"); }

    const char* className() const override { return "GIF images"; }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options*) const override
    {
        std::vector<GifAnimation::Frame> frames = GifDecoder(bytes).readFrames();
        if (frames.size() == 1) return frames.front().picture;
        return new GifAnimation(std::move(frames));
    }
};
} // namespace

REGISTER_OSGPLUGIN(gif, ReaderWriterGif)
} // namespace osgPlugins
