#pragma once

#include <osg/ImageStream>

#include <optional>

namespace osgPlugins
{
/// The frames of an animated GIF. It shows the first until it is told to play, and then follows the simulation time.
class GifAnimation : public osg::ImageStream
{
public:
    struct Frame
    {
        osg::ref_ptr<osg::Image> picture;
        double endTime;
    };

    /// The pictures are RGBA, and of one size.
    explicit GifAnimation(std::vector<Frame> frames);

    void play() override;
    void rewind() override { seek(0); }
    void seek(double time) override;

    double getLength() const override { return _frames.back().endTime; }
    double getFrameRate() const override { return double(_frames.size()) / getLength(); }
    double getCurrentTime() const override { return _time; }
    double getReferenceTime() const override { return _time; }
    void setReferenceTime(double time) override { seek(time); }
    double getTimeMultiplier() const override { return _speed; }
    void setTimeMultiplier(double speed) override { _speed = speed; }

    bool requiresUpdateCall() const override { return true; }
    void update(osg::NodeVisitor* visitor) override;

private:
    std::vector<Frame> _frames;
    std::size_t _shown = 0;
    double _time = 0, _speed = 1;
    std::optional<double> _lastUpdate;
};
} // namespace osgPlugins
