// bench/animation.c's figures in three.js. It prints the median milliseconds of a frame: of the
// mixers alone, and of those with the matrices and the palettes.
import { AnimationClip, AnimationMixer, Bone, Quaternion, QuaternionKeyframeTrack, Skeleton, Vector3,
    VectorKeyframeTrack } from 'three';

const FIGURES = 1000;
const JOINTS = 60;
const LIMB_JOINTS = 12;
const KEYS = 31;
const FRAMES = 41;
const PACE = 0.4;

/**
 * @param {number} seconds
 * @param {number} seed
 */
function makeClip(seconds, seed) {
    const shares = Array.from({ length: KEYS }, (_, key) => key / (KEYS - 1));
    const times = shares.map(share => share * seconds);
    const axis = new Vector3(1, seed, 0).normalize();
    const tracks = Array.from({ length: JOINTS }, (_, joint) => {
        const waves = shares.map(share => Math.sin(2 * Math.PI * share + seed * joint));
        const turns = waves.flatMap(wave => new Quaternion().setFromAxisAngle(axis, 0.6 * wave).toArray());
        return [new VectorKeyframeTrack(`j${joint}.position`, times, waves.flatMap(wave => [0.01 * wave, 0.1, 0])),
            new QuaternionKeyframeTrack(`j${joint}.quaternion`, times, turns)];
    });
    return new AnimationClip(`clip${seed}`, seconds, tracks.flat());
}

const clips = [makeClip(1, 1), makeClip(0.7, 2)];

/** @param {number} index */
function makeFigure(index) {
    const bones = Array.from({ length: JOINTS }, (_, joint) => Object.assign(new Bone(), { name: `j${joint}` }));
    bones.slice(1).forEach((bone, before) => bones[(before + 1) % LIMB_JOINTS === 0 ? 0 : before].add(bone));
    const mixer = new AnimationMixer(bones[0]);
    clips.forEach((clip, second) => mixer.clipAction(clip).setEffectiveWeight(second ? PACE : 1 - PACE).play());
    mixer.update(0.37 * index);
    return { root: bones[0], mixer, skeleton: new Skeleton(bones) };
}

const figures = Array.from({ length: FIGURES }, (_, index) => makeFigure(index));

/** @param {boolean} withPalettes */
function measure(withPalettes) {
    const samples = Array.from({ length: FRAMES }, () => {
        const start = performance.now();
        for (const figure of figures) {
            figure.mixer.update(1 / 60);
            if (withPalettes) {
                figure.root.updateMatrixWorld(true);
                figure.skeleton.update();
            }
        }
        return performance.now() - start;
    });
    return samples.sort((a, b) => a - b)[FRAMES >> 1];
}

console.log([measure(false), measure(true)].join(','));
