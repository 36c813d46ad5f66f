#include <osg/SampleMaski>

#include "Support.h"
#include "osg/stateset/Ordering.h"

#include <osg/Notify>

#include <algorithm>

namespace osg
{
SampleMaski::SampleMaski() = default;

SampleMaski::SampleMaski(const SampleMaski& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _sampleMask{other._sampleMask[0], other._sampleMask[1]}
{}

SampleMaski::~SampleMaski() = default;

int SampleMaski::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &SampleMaski::_sampleMask);
}

void SampleMaski::setMask(unsigned int mask, unsigned int maskNumber)
{
    if (maskNumber < 2)
        _sampleMask[maskNumber] = mask;
    else
        OSG_WARN << "SampleMaski has words 0 and 1, but no word " << maskNumber << '.' << std::endl;
}

void SampleMaski::apply(State& state) const
{
    const GLExtensions& gl = raster::functionsOf(state);
    if (!gl.glSampleMaski) return raster::reportLack(gl, className());
    GLint words = 0;
    glGetIntegerv(GL_MAX_SAMPLE_MASK_WORDS, &words);
    for (GLint word = 0; word < std::min(words, 2); ++word) gl.glSampleMaski(word, _sampleMask[word]);
}
} // namespace osg
