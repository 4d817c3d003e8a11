import { Anchor, Box, Input, Textarea } from '@mantine/core';
import { useState } from 'react';
import { Markdown } from '../../kit/components/markdown';
import type { ItemForm } from './kind';

interface Props extends ReturnType<ItemForm<{ text: string }>['text']> {
  label: string;
  placeholder?: string;
  required?: boolean;
  minRows?: number;
}

/** A text area for Markdown, with a preview. */
export function MarkdownField({ minRows = 2, ...field }: Props) {
  const [wantsPreview, setWantsPreview] = useState(false);
  const previewing = wantsPreview && field.value !== '';
  return (
    <Box pos="relative">
      {previewing ? (
        <Input.Wrapper label={field.label} labelElement="div" error={field.error}>
          <Box className="panel" px="sm" py="xs">
            <Markdown>{field.value}</Markdown>
          </Box>
        </Input.Wrapper>
      ) : (
        <Textarea autosize minRows={minRows} {...field} />
      )}
      {field.value !== '' && (
        <Anchor
          component="button"
          type="button"
          size="xs"
          pos="absolute"
          top={3}
          right={0}
          aria-label={`${previewing ? 'Edit' : 'Preview'} ${field.label.toLowerCase()}`}
          onClick={() => setWantsPreview(!previewing)}
        >
          {previewing ? 'Edit' : 'Preview'}
        </Anchor>
      )}
    </Box>
  );
}
