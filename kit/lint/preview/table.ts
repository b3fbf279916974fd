import { importWithoutPaths, staleImport, unreadFile } from "./file-rules.ts";
import { clockInMilliseconds, inputLeftOn, unseenInput } from "./input-rules.ts";
import {
  fatalTemplate,
  redefinedKeyframes,
  riskyClassName,
  riskyEntity,
  riskyEscape,
  riskyNumber,
  unreportedMistake,
} from "./real-host-rules.ts";
import { incompleteRestart } from "./restart-rule.ts";
import type { HostRule, StudioRule } from "./rule.ts";
import {
  cellOutsideAtlas,
  classNeverLoaded,
  lateNative,
  missingTranslation,
  partialModel,
  unansweredCall,
  undeclaredAtlas,
  unmatchedImage,
} from "./state-rules.ts";
import { misreadRequest, noHello, notUtf8, refusedRequest, unknownVersion } from "./wire-rules.ts";

export const STUDIO_RULES: readonly StudioRule[] = [noHello, unreadFile, incompleteRestart];

export const HOST_RULES: readonly HostRule[] = [
  unknownVersion,
  refusedRequest,
  misreadRequest,
  notUtf8,
  lateNative,
  classNeverLoaded,
  partialModel,
  unansweredCall,
  missingTranslation,
  undeclaredAtlas,
  cellOutsideAtlas,
  unmatchedImage,
  importWithoutPaths,
  unseenInput,
  inputLeftOn,
  clockInMilliseconds,
  riskyEscape,
  riskyEntity,
  riskyNumber,
  riskyClassName,
  redefinedKeyframes,
  staleImport,
  fatalTemplate,
  unreportedMistake,
];

export const PREVIEW_RULES = [...STUDIO_RULES, ...HOST_RULES];
