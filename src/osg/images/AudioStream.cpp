#include <osg/AudioStream>

namespace osg
{
AudioSink::AudioSink() = default;

AudioStream::AudioStream() = default;
AudioStream::AudioStream(const AudioStream& audio, const CopyOp& copyop) : Object(audio, copyop) {}
} // namespace osg
